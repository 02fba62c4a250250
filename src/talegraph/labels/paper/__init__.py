"""The method of Kanjirangat and Antonucci (2023), as published."""
