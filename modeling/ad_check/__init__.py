"""How a new ad is likely to do. The page, the API and `score` all end in `check_files`."""
