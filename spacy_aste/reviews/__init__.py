"""An analyst's files in; tables and a report out."""
