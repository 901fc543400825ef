package cm

// A bucket's log-odds follow each bit in two ways. They move by surprise × pace,
// much as if the bits were counted, and by a share of the mixer's miss, their
// blame. The figures were fitted to novels, manuals, XML and programs.

// surprise is by the log-odds that the bit had, in halves: from 0 up, and then from −4 up.
var surprise = [16]uint8{21, 15, 13, 11, 10, 9, 9, 0, 148, 148, 148, 131, 85, 56, 38, 27}

// A rule has a pace and a blame, in 1024ths, for each count.
type rule = [2][16]uint8

const pace, blame = 0, 1

var rules = func() (byInput [maxInputs]rule) {
	for i := range byInput {
		byInput[i] = rule{
			pace:  {202, 77, 57, 46, 38, 33, 30, 27, 25, 23, 21, 20, 19, 18, 17, 6},
			blame: {182, 84, 71, 66, 63, 62, 60, 60, 59, 58, 58, 58, 57, 57, 57, 55},
		}
	}
	// Two short contexts settle down in the end, which suits a source that does not change.
	for _, i := range []int{1, 5} {
		byInput[i][pace][maxCount], byInput[i][blame][maxCount] = 2, 3
	}
	return byInput
}()
