package shop

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"example.com/shop/ledger"
)

type Till struct{ books map[string]*ledger.Book }

func (t *Till) Close(books []*ledger.Book, any any, path string) {
	text := ledger.Text(any)
	for _, book := range books {
		book.Put(text)                         // SITE
		os.WriteFile(path, book.Bytes(), 0o644) // SITE
		os.WriteFile(path, []byte(book.String()), 0o644)
	}
	t.books["today"].Put(text) // SITE
	ledger.All()[0].Put(text)  // SITE
	if book, ok := any.(*ledger.Book); ok {
		book.Put(text) // SITE
	}
	ledger.Saver(path)(text) // SITE
	again, _ := io.ReadAll(io.NopCloser(bytes.NewReader(text)))
	os.WriteFile(path, again, 0o644)      // SITE
	os.WriteFile(ledger.File, nil, 0o644) // SITE
	os.WriteFile(filepath.Join(ledger.Work, "day"), text, 0o644)
}
