-- The classifiers, as rows.

CREATE TABLE models (
    task     TEXT NOT NULL,  -- choose or relate
    name     TEXT NOT NULL,
    layers   TEXT NOT NULL,  -- JSON list of what its features needed when it was trained
    settings TEXT NOT NULL,  -- JSON object: calibration, training data and the like
    PRIMARY KEY (task, name)
) WITHOUT ROWID;

CREATE TABLE model_weights (
    task    TEXT NOT NULL,
    model   TEXT NOT NULL,
    feature TEXT NOT NULL,
    label   TEXT NOT NULL,  -- the class that the weight speaks for; '' for choose
    weight  REAL NOT NULL,
    PRIMARY KEY (task, model, feature, label)
) WITHOUT ROWID;
