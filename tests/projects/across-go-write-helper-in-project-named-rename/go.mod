module example.com/bulk-rename
go 1.22
