package dataset

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	firstWait = time.Millisecond
	os.Exit(m.Run())
}

// sendRange answers like a file server, which obeys a Range header.
func sendRange(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
	}
}

// breakOff promises the whole body and sends only its first 30 bytes.
func breakOff(body []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(len(body)))
		_, _ = w.Write(body[:30])
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

// A step is the Range header that a request should have, and its answer.
type step struct {
	wantRange string
	answer    http.HandlerFunc
}

func inTurn(t *testing.T, steps ...step) http.HandlerFunc {
	var requests atomic.Int32
	t.Cleanup(func() {
		if got := int(requests.Load()); got != len(steps) {
			t.Errorf("%d requests, want %d", got, len(steps))
		}
	})
	return func(w http.ResponseWriter, r *http.Request) {
		i := min(int(requests.Add(1)), len(steps)) - 1
		if got := r.Header.Get("Range"); got != steps[i].wantRange {
			t.Errorf("request %d has the range %q, want %q", i+1, got, steps[i].wantRange)
		}
		steps[i].answer(w, r)
	}
}

func TestDownloadIsRetriedAndResumed(t *testing.T) {
	const rest = "bytes=30-"
	good := tarball("a.txt", content)
	repacked := tarball("elsewhere/a.txt", content)
	for name, steps := range map[string][]step{
		"busy server":      {{"", status(503)}, {"", status(429)}, {"", send(good)}},
		"broken body":      {{"", breakOff(good)}, {rest, status(502)}, {rest, sendRange(good)}},
		"range is ignored": {{"", breakOff(good)}, {rest, send(good)}},
		"repacked":         {{"", breakOff(repacked)}, {rest, sendRange(good)}, {"", send(good)}},
		"range is refused": {{"", breakOff(good)}, {rest, status(416)}, {"", send(good)}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			fetch(t, s, serve(t, inTurn(t, steps...)))
			if left, _ := filepath.Glob(s.Dir + "/corpora/*.download"); len(left) > 0 {
				t.Errorf("left %v", left)
			}
		})
	}
}

func TestNextRunResumes(t *testing.T) {
	good := tarball("a.txt", content)
	outage := slices.Repeat([]step{{"bytes=30-", status(503)}}, retries)
	steps := slices.Concat([]step{{"", breakOff(good)}}, outage, []step{{"bytes=30-", sendRange(good)}})
	s, c := newStore(t), serve(t, inTurn(t, steps...))
	if _, err := s.Fetch(t.Context(), c, c.Files); !strings.Contains(fmt.Sprint(err), "503 Service Unavailable") {
		t.Errorf("got %v", err)
	}
	fetch(t, s, c)
}

func TestStalledDownloadEnds(t *testing.T) {
	defer func(limit time.Duration) { stallLimit = limit }(stallLimit)
	stallLimit = 50 * time.Millisecond
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	if _, err := newStore(t).Fetch(t.Context(), c, c.Files); !strings.Contains(fmt.Sprint(err), "nothing arrived") {
		t.Errorf("got %v", err)
	}
}

func TestContentTellsTheArchiveType(t *testing.T) {
	for _, body := range [][]byte{plainTar("a.txt", content), tarball("a.txt", content), zipFile("a.txt")} {
		for _, name := range []string{"/team.tar.gz", "/team.zip", "/get?id=7"} {
			c := serve(t, send(body))
			c.URL = strings.Replace(c.URL, "/team.tar.gz?token=secret", name, 1)
			fetch(t, newStore(t), c)
		}
	}
}

func TestFallback(t *testing.T) {
	second := serve(t, send(zipFile("a.txt"))).URL
	for _, first := range []http.HandlerFunc{
		status(403),
		status(500),
		send([]byte("<html>Are you a robot?</html>")),
		send(tarball("a.txt", strings.ToUpper(content))),
		send(tarball("b.txt", content)),
	} {
		c := serve(t, first)
		c.Fallback = second
		fetch(t, newStore(t), c)
	}
}

func TestNoPlaceIsAskedNeedlessly(t *testing.T) {
	unwanted := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another place was asked") }).URL
	c := serve(t, send(tarball("a.txt", content)))
	c.Fallback = unwanted
	fetch(t, newStore(t), c)

	s := newStore(t)
	s.Mirror = serve(t, http.NotFound).URL
	c.URL = unwanted
	if _, err := s.Fetch(t.Context(), c, c.Files); !strings.Contains(fmt.Sprint(err), "404") {
		t.Errorf("got %v", err)
	}
}

func TestMirrorIsAnArchiveWithoutASuffix(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/get", send(zipFile("a.txt")))
	s, c := newStore(t), serve(t, mux.ServeHTTP)
	s.Mirror = strings.Replace(c.URL, "team.tar.gz", "get", 1)
	fetch(t, s, c)
}

func TestPasswordsReachTheMirror(t *testing.T) {
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "a@b/#% " {
			send(tarball("a.txt", content))(w, r)
		}
	})
	s := newStore(t)
	s.Mirror = strings.Replace(c.URL, "http://", "HTTP://me:a@b%2F%23%25%20@", 1)
	fetch(t, s, c)
}

func TestFetchErrorsHoldNoSecret(t *testing.T) {
	redirect := func(to string) string {
		return serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", to)
			w.WriteHeader(http.StatusFound)
		}).URL
	}
	c := serve(t, status(401))
	host := strings.TrimPrefix(c.URL, "http://")
	for _, mirror := range []string{
		"HTTP://me:secret@" + host,
		"http://secret@" + host,
		"http://me:a/secret@" + host,
		"http://me:secret%@" + host,
		"http://me:a secret@" + host,
		"me:secret@" + host,
		"secret@" + host,
		redirect("/%zz?signature=secret"),
		redirect("/again?signature=secret"),
	} {
		s := newStore(t)
		s.Mirror = mirror
		if _, err := s.Fetch(t.Context(), c, c.Files); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", mirror, err)
		}
	}
}
