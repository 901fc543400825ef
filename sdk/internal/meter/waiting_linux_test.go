package meter

import (
	"os/exec"
	"testing"
)

func TestWaitBehindAChildIsNotExcused(t *testing.T) {
	if _, known := WatchWaiting().Stop(); !known {
		t.Skip("the kernel does not count waits")
	}
	helper := exec.Command("sleep", "60")
	if err := helper.Start(); err != nil {
		t.Fatal(err)
	}
	_, known := WatchWaiting().Stop()
	_ = helper.Process.Kill()
	_ = helper.Wait()
	if known {
		t.Error("the wait counts as another program's")
	}
}
