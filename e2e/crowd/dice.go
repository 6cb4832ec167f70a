package crowd

import (
	"math"
	"math/rand/v2"
	"time"
)

// Weights are values, each with how often it comes beside the others.
type Weights[T any] []struct {
	Value  T
	Weight float64
}

func (w *Weights[T]) add(value T, weight float64) {
	*w = append(*w, Weights[T]{{value, weight}}...)
}

func (w Weights[T]) total() (sum float64) {
	for _, entry := range w {
		sum += entry.Weight
	}
	return sum
}

func (w Weights[T]) pick(d dice) T {
	left := d.Float64() * w.total()
	for _, entry := range w {
		if left -= entry.Weight; left < 0 {
			return entry.Value
		}
	}
	return w[len(w)-1].Value
}

func shareOf[T comparable](w Weights[T], value T) float64 {
	for _, entry := range w {
		if entry.Value == value {
			return entry.Weight / w.total()
		}
	}
	return 0
}

type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) wait(mean time.Duration) time.Duration {
	return time.Duration(d.ExpFloat64() * float64(mean))
}

func (d dice) delay(of Delay) time.Duration {
	return time.Duration(float64(of.Median) * math.Pow(of.Spread, d.NormFloat64()))
}

func anyOf[T any](d dice, values []T) T { return values[d.IntN(len(values))] }
