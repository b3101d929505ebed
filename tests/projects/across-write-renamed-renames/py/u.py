from os import replace as publish
