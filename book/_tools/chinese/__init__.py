"""Make the Chinese edition from the English pages and the catalogues in book/locale/zh."""
