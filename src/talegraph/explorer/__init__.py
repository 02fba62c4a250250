"""The explorer: one page of our own JavaScript and CSS (in web/), and the data that it draws."""

from talegraph.explorer.page import notebook_html, page_data, refresh_page, stale_page, write_page

__all__ = ["notebook_html", "page_data", "refresh_page", "stale_page", "write_page"]
