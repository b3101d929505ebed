package codec

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

func put(out io.Writer, day any) {
	text, _ := json.Marshal(day)
	out.Write(text)
}

func Filled(day any) []byte {
	buffer := new(bytes.Buffer)
	put(buffer, day)
	return buffer.Bytes()
}

func Indented(day any) []byte {
	text, _ := json.Marshal(day)
	buffer := new(bytes.Buffer)
	json.Indent(buffer, text, "", " ")
	return buffer.Bytes()
}

func Sized(day any) []byte {
	buffer := bytes.NewBuffer(make([]byte, 0, 512))
	json.NewEncoder(buffer).Encode(day)
	return buffer.Bytes()
}

func Built(day any) string {
	builder := new(strings.Builder)
	encoder := json.NewEncoder(builder)
	encoder.Encode(day)
	return builder.String()
}

func Beside(day any) []byte {
	data, title := new(bytes.Buffer), new(bytes.Buffer)
	put(data, day)
	title.WriteString("Takings")
	return title.Bytes()
}
