chart-count = Count
chart-series = Series
chart-save-csv = Save as CSV
chart-excerpt-place = { $name } · sentence { $number }
