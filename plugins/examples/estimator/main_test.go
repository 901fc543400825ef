package main

import (
	"testing"

	"github.com/entrobench/entrobench/sdk/sdktest"
)

func TestPlugin(t *testing.T) { sdktest.Verify(t, plugin) }
