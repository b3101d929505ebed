package render
import _ "example.com/demo/table"

