//go:build !linux && !darwin

package disk

func keepAttributes(_, _ string) error { return nil }
