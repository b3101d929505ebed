package main
import ("bytes"; "encoding/json"; "strings"; "io")
func e1(v any) *bytes.Buffer { b := new(bytes.Buffer); json.NewEncoder(b).Encode(v); return b }
func e2(v any) *bytes.Buffer { var b bytes.Buffer; json.NewEncoder(&b).Encode(v); return &b }
func e3(v any) *bytes.Buffer { b := &bytes.Buffer{}; json.NewEncoder(b).Encode(v); return b }
func e4(v any) *bytes.Buffer { b, _ := json.Marshal(v); return bytes.NewBuffer(b) }
func e5(v any) (*strings.Builder, error) { b := &strings.Builder{}; json.NewEncoder(b).Encode(v); return b, nil }
func e6(v any) io.Reader { b := &bytes.Buffer{}; json.NewEncoder(b).Encode(v); return b }
