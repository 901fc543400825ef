package quiet

import "testing"

func TestScaleFindsTheQuietReadingsOfAMostlyBusyCore(t *testing.T) {
	var s Scale
	s.Add(70) // a moment of boosted clock
	for i := range 500 {
		if i%10 == 0 {
			s.Add(100)
		} else {
			s.Add(160)
		}
	}
	if !s.Known() || !s.IsQuiet(105) || s.IsQuiet(130) {
		t.Errorf("the limit is %v", s.Limit())
	}
}
