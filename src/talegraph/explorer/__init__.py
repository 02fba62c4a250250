"""The explorer: one page of our own JavaScript and CSS (in web/), and the data that it draws."""

from talegraph.explorer.page import notebook_html, page_beside, refresh_page, write_page

__all__ = ["notebook_html", "page_beside", "refresh_page", "write_page"]
