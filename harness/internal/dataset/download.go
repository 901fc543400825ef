package dataset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// retries bounds the requests after the first.
const retries = 4

// Tests shorten these.
var (
	// stallLimit ends a download that has brought nothing for this long.
	stallLimit = time.Minute
	// firstWait doubles with each retry, so that a machine without a network is told within seconds.
	firstWait = 250 * time.Millisecond
)

// A download copies an address to a file. It asks only for the bytes that the file lacks.
type download struct {
	from     *url.URL
	to       string
	limit    int64
	progress func(name string, size int64) io.WriteCloser

	// resumed says that the file is made of the answers to several requests.
	resumed bool
	offset  int64
	stall   *time.Timer
}

func (d *download) run(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := fmt.Errorf("nothing arrived for %v", stallLimit)
	d.stall = time.AfterFunc(stallLimit, func() { cancel(stalled) })
	defer d.stall.Stop()

	err := d.request(ctx)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case isFinal(err):
		_ = os.Remove(d.to) // to free the disk; it may never have been made
	}
	return withoutAddresses(err)
}

func (d *download) request(ctx context.Context) error {
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, d.from.String(), nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept-Encoding", "identity") // or Go would unzip a .tar.gz on the way
	req.Header.Set("User-Agent", "entrobench")
	req.SetResponseHandler(d.receive) // so that a body which breaks off is retried too
	d.askForRest(req.Request)

	client := retryablehttp.NewClient()
	defer client.HTTPClient.CloseIdleConnections()
	client.Logger = nil // it would print the address
	client.RetryMax = retries
	client.RetryWaitMin = firstWait
	client.CheckRetry = shouldRetry
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.PrepareRetry = func(retry *http.Request) error {
		d.askForRest(retry)
		return nil
	}
	resp, err := client.Do(req)
	if resp != nil {
		_ = resp.Body.Close() // what is wanted of it has been read
	}
	if err != nil {
		return err
	}
	switch code := resp.StatusCode; {
	case code == http.StatusOK || code == http.StatusPartialContent:
		return nil
	case code == http.StatusRequestedRangeNotSatisfiable && d.offset > 0:
		d.resumed = true // the file seems whole already, and the checksums will tell
		return nil
	default:
		return fmt.Errorf("the server answered %d %s", code, http.StatusText(code))
	}
}

func (d *download) askForRest(req *http.Request) {
	d.offset = 0
	if info, err := os.Stat(d.to); err == nil {
		d.offset = info.Size()
	}
	req.Header = req.Header.Clone() // the transport may still be reading the last request's
	req.Header.Del("Range")
	if d.offset > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", d.offset))
	}
}

// receive writes the body of a successful answer to the file.
func (d *download) receive(resp *http.Response) error {
	flags := os.O_CREATE | os.O_WRONLY
	switch resp.StatusCode {
	case http.StatusPartialContent:
		flags |= os.O_APPEND
	case http.StatusOK: // a server may ignore the range and send everything
		flags |= os.O_TRUNC
		d.offset = 0
	default:
		return nil
	}
	d.resumed = d.offset > 0
	if resp.ContentLength > d.limit-d.offset {
		return overLimit(d.limit)
	}
	out, err := os.OpenFile(d.to, flags, 0o666)
	if err != nil {
		return err
	}
	progress := d.progress(path.Base(d.from.Path), resp.ContentLength)
	body := &boundedReader{Reader: resp.Body, limit: d.limit, read: d.offset}
	_, err = io.Copy(io.MultiWriter(out, progress, keepAlive{d.stall}), body)
	return errors.Join(err, progress.Close(), out.Close())
}

func shouldRetry(ctx context.Context, resp *http.Response, err error) (bool, error) {
	if isFinal(err) {
		return false, err
	}
	return retryablehttp.DefaultRetryPolicy(ctx, resp, err)
}

// isFinal reports whether err comes from the size limit or the disk, which another request cannot mend.
func isFinal(err error) bool {
	_, disk := errors.AsType[*fs.PathError](err)
	return disk || errors.Is(err, errOverLimit)
}

// withoutAddresses keeps only the cause of a failed request. The HTTP client's
// errors quote the address, and some quote the target of a redirect as well.
func withoutAddresses(err error) error {
	failed, ok := errors.AsType[*url.Error](err)
	if !ok {
		return err
	}
	cause, _, _ := strings.Cut(failed.Err.Error(), ` "`)
	return errors.New(cause)
}

type keepAlive struct {
	stall *time.Timer
}

func (k keepAlive) Write(p []byte) (int, error) {
	k.stall.Reset(stallLimit)
	return len(p), nil
}
