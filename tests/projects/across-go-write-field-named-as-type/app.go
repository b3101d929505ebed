package app

import (
	"encoding/json"

	"example.com/app/disk"
	"example.com/app/global"
)

type Named struct{ Store *disk.Store }

type Embedding struct{ *disk.Store }

func Save(named Named, embedding Embedding, store *disk.Store, state any) {
	data, _ := json.Marshal(state)
	named.Store.Put(data)     // SITE
	embedding.Store.Put(data) // SITE
	global.Store.Put(data)    // SITE
	named.Store.Put([]byte("done"))
}
