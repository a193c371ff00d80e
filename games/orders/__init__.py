"""One language for mail, the page's command box and the API. Names outside `__all__` are internal."""
