package rep
import ("io";"encoding/json")
type Opts struct { Out io.Writer; V any }
func Emit(o Opts) error { return json.NewEncoder(o.Out).Encode(o.V) }
