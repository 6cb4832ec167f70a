package attribution

import (
	"maps"
	"math"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/installs"
)

// Old lessons fade: at first quickly, since they rest on guesses, and then by number and by time.
const (
	firstMemory   = 30
	longestMemory = 2000
	halfLife      = 30 * 24 * time.Hour
	mostValues    = 300
)

// An account that has taught this many lessons learns from only one install in so many.
const wellLearned, oneInstallIn = 1000, 4

// Learn adds a first launch to f.Experience, and reports whether that changed. A proven tap
// counts as the device's; otherwise each tap counts as the device's as far as it probably is.
// Call it once the install is stored.
func Learn(f *Facts, c Choice, stored installs.Install) bool {
	s, e := c.scene, &f.Experience
	// Test devices and floods from one address would drown out the people.
	unusual := stored.IsReinstall || slices.Contains(stored.FraudFlags, Emulator) || f.OtherInstalls >= CountLimit
	if s == nil || unusual || f.Pool.Unread > 0 || e.Installs >= wellLearned && stored.Seq%oneInstallIn != 0 {
		return false
	}
	situation := f.situation()
	expected := s.tapped(situation)
	if IsProven(stored.Verdict) {
		situation, expected = wasProven, s.proven(c.Held)
	}
	story := s.infer(expected)

	fade(e, f.Now)
	s.learnAddress(story, situation)
	s.learnTaps(story)
	s.learnValues()
	e.Installs++
	return true
}

func fade(e *installs.Experience, now storage.Time) {
	if e.Installs == 0 {
		e.Outcomes, e.Values = map[string][]float32{}, map[uint32]float32{}
	}
	memory := float64(min(firstMemory+e.Installs, longestMemory))
	kept := float32((1 - 1/memory) * math.Exp2(-max(0, now.Sub(e.LearnedAt).Hours())/halfLife.Hours()))
	for _, answers := range e.Outcomes {
		for i := range answers {
			answers[i] *= kept
		}
	}
	for key := range e.Values {
		e.Values[key] *= kept
	}
	e.LearnedAt = max(e.LearnedAt, now)
}

func (r rates) note(question string, answer int, weight float64) {
	answers := r.experience.Outcomes[question]
	answers = append(answers, make([]float32, max(0, answer+1-len(answers)))...)
	answers[answer] += float32(weight)
	r.experience.Outcomes[question] = answers
}

// noteShare notes a yes or no that is only probable.
func (r rates) noteShare(question string, share, weight float64) {
	r.note(question, yes, share*weight)
	r.note(question, no, (1-share)*weight)
}

func (s *scene) learnAddress(story story, situation string) {
	network := s.network()
	s.noteShare(askTapped+situation, 1-story.noTap, 1)
	s.noteShare(askTapped+situation+"/"+network, 1-story.noTap, 1)
	for k, probability := range story.crowding {
		s.note(askCrowding+network, k, probability)
	}
	s.note(askCompany+network, min(s.free, fewOthers), story.noTap)
	if tapped := 1 - story.noTap; tapped > 1e-6 {
		rest := float64(s.free - 1)
		for _, repeat := range story.repeat {
			rest -= repeat / tapped
		}
		whole, part := math.Modf(min(max(rest, 0), fewOthers))
		s.note(askCompany+network, int(whole), tapped*(1-part))
		s.note(askCompany+network, min(int(whole)+1, fewOthers), tapped*part)
	}
	for h, probability := range story.habit {
		s.note(askHabit, h, probability)
	}
}

func (s *scene) learnTaps(story story) {
	// A busy address's taps are seen again by each of its installs.
	once := min(1, localWeight/float64(s.free))
	for i := range s.taps {
		tap := &s.taps[i]
		own, other := story.own[i], once*max(0, 1-story.own[i]-story.repeat[i])
		for question, answer := range map[string]int{age: ageBand(s.ageOf(tap.tap)), button: pageState(tap.tap)} {
			s.note(askOwn+question, answer, own)
			s.note(askOthers+question, answer, other)
		}
		s.learnFrozen(tap, own, other)
		for _, t := range traits {
			if agreed := bit(agrees(tap.Candidate, t.name)); tap.tells(t) {
				s.noteShare(askOwn+t.name, agreed, own)
				s.noteShare(askOthers+t.name, agreed, other)
				s.noteShare(askChance+t.name, s.rarity(t), other)
			}
		}
	}
}

func (s *scene) learnValues() {
	counts := s.experience.Values
	for _, t := range traits {
		if s.values[t.name] != "" {
			value, among := s.keys(t)
			counts[value]++
			counts[among]++
		}
	}
	if len(counts) > mostValues {
		// What is dropped counts as rare, which it is.
		least := slices.Sorted(maps.Values(counts))[len(counts)-mostValues]
		maps.DeleteFunc(counts, func(_ uint32, count float32) bool { return count < least })
	}
}
