package core
import "m/clock"
func a() { clock.Fixed().Now() }
func b() { clock.Real().Now() } // SITE
func c() { clock.NewSim().Now() }
