package core
import "m/clock"
func a() { clock.Fixed().Now() }
func b() { clock.Real().Now() } // SITE
func c() { clock.NewSim().Now() }
func d() {
	now := clock.Real().Now() // SITE
	show(now)
	later(clock.Stamp) // SITE
}
