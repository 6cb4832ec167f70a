package tapbench
import ("testing";"os";"strings";"os/exec";"fmt";"strconv")
func BenchmarkZDump(b *testing.B){
 c,a:=geoDatabases(b); exec.Command("cp",c,a,"/tmp/p/").Run()
 writeFile(b,"/tmp/p/taps.lua",wrkScript); writeFile(b,"/tmp/p/requests",strings.Join(visits(),"|"))
 n:=startNode(b); n.Stop(); os.RemoveAll("/tmp/p/seed"); exec.Command("cp","-r",n.Dir,"/tmp/p/seed").Run()
}
func BenchmarkZLat(b *testing.B){
 r,_:=strconv.ParseFloat(os.Getenv("RATE"),64)
 for range *rounds { fmt.Printf("LAT %.2f\n",p99(b,"http://127.0.0.1:18787",r)) }
}
