package model

// Logits are natural log-odds in units of 1/256, within ±MaxLogit. The table
// is built in integers, because math.Exp differs between CPUs.

// MaxLogit stands for odds of about 160,000 to 1.
const MaxLogit = 12<<8 - 1

var squashed [2*MaxLogit + 1]uint16

func init() {
	const one, step = 1 << 32, 4278222805 // step is e^(−1/256)
	odds := uint64(one)
	for x := 0; x <= MaxLogit; x++ {
		p := uint16(min((one<<16+(one+odds)/2)/(one+odds), 1<<16-1))
		squashed[MaxLogit+x], squashed[MaxLogit-x] = p, -p
		odds = (odds>>1*step + one/4) >> 31
	}
}

// Squash turns a logit into a chance from 1 to 65535, out of 65536.
func Squash(logit int32) int32 { return int32(squashed[MaxLogit+min(max(logit, -MaxLogit), MaxLogit)]) }
