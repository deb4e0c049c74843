"""What whybase knows of English. Whatever is here shapes what a file holds."""
