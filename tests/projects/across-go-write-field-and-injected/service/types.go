package service
import "example.com/app/disk"
type Service struct {
	local *disk.Disk
	write func(string, []byte) error
}
