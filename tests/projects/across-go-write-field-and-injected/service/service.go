package service

import (
	"encoding/json"
	"example.com/app/disk"
)

func (s *Service) Local(path string, v any) error {
	b, _ := json.Marshal(v)
	return s.local.Put(path, b) // SITE
}
func (s *Service) Given(path string, v any) error {
	b, _ := json.Marshal(v)
	return s.write(path, b)
}
func Direct(path string, v any) error { return disk.PutValue(path, v) }
