chart-count = 頻度
chart-series = 系列
chart-save-csv = CSVで保存
chart-excerpt-place = { $name }・第{ $number }文
