package cm

// read is advance for text.
func (next *past) read(p *past, b byte) {
	class := uint32(classOf[b])
	flowing, word, last, earlier := p.flowing<<8|uint64(b), p.word, p.last, p.earlier
	classes, quoted := p.classes<<3|class, p.quoted
	if class == small || class == capital {
		word, next.letters = hash(word+uint64(folded(b))), min(p.letters+1, maxLetters)
		if classes&63 == small<<3|small {
			classes = p.classes
		}
	} else {
		if next.letters = 0; p.letters > 0 {
			word, last, earlier = 0, word, last
		}
		switch b {
		case ' ': // the commonest, and needs nothing more
		case '.', '!', '?', ',':
			last, earlier = uint64(b), last
		case '"':
			quoted ^= 1
		case '\r':
			flowing = p.flowing
		case '\n':
			if p.column < 2 {
				quoted = 0 // a new paragraph
			}
			flowing, next.column = p.flowing<<8|' ', 0
		}
	}
	next.flowing, next.word, next.last, next.earlier, next.classes, next.quoted = flowing, word, last, earlier, classes, quoted
	word += flowing & 0xff
	c := &next.contexts
	c[1] = next.recent & 0xffff // order 2
	c[2] = flowing & 0xffffffff // order 4
	c[3] = word
	c[4] = word + 3*last
	c[5] = min(next.column, 255)
	c[6] = uint64(classes&0xffff<<1 | quoted)
	c[7] = next.recent & 0xffffff // order 3
	c[8] = flowing & (1<<48 - 1)  // order 6
	c[9] = word + 3*earlier
}

// folded is in lower case, if it is ASCII.
func folded(letter byte) byte { return letter | ^letter>>2&0x20 }

// Classes of characters. Every byte of UTF-8 beyond ASCII counts as a letter.
const (
	small = iota + 1
	capital
	space
	stop
	pause
	numeral
	quote
)

var classOf = func() (table [256]uint8) {
	for b := range table {
		if b|0x20 >= 'a' && b|0x20 <= 'z' || b >= 0x80 {
			table[b] = capital - uint8(b>>5&1)
		}
	}
	for class, members := range [...]string{space: " \n", stop: ".!?", pause: ",;", numeral: "0123456789", quote: `"'`} {
		for _, b := range members {
			table[b] = uint8(class)
		}
	}
	return table
}()
