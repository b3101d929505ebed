package store
import "encoding/json"
func SaveUsers(path string, users []string) error {
	data, err := json.Marshal(users)
	if err != nil {
		return err
	}
	return put(path, data) // SITE
}
func CommitUsers(path string, users []string) error {
	data, _ := json.Marshal(users)
	return swap(path, data)
}
