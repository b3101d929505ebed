package plan

import (
	"os"
	"example.com/app/codec"
)

func Save(path string, v any) error {
	b, _ := codec.Pretty(v)
	return os.WriteFile(path, b, 0o644) // SITE
}
func Release(draft, path string, v any) error {
	b, _ := codec.Pretty(v)
	if err := os.WriteFile(draft, b, 0o644); err != nil {
		return err
	}
	return publish(draft, path)
}
