package a
import ("os";"encoding/json")
func Save(p string,d any){
 b,_:=json.Marshal(d)
 q:=p+".new"
 os.WriteFile(q,b,0644)
 publish(q,p)
}
