package jsonrpc

import (
	"io"
	"sync"
)

// Queue is an io.Writer that never blocks, so that a client that is slow to read cannot stall the
// server or deadlock with it. What piles up is written in one piece. It is safe for concurrent use.
type Queue struct {
	out io.Writer

	mutex   sync.Mutex
	pending []byte
	drained chan struct{} // nil unless a goroutine is writing
	err     error
}

// NewQueue returns a Queue that writes to out.
func NewQueue(out io.Writer) *Queue { return &Queue{out: out} }

// Write queues data. Its error is that of an earlier write.
func (q *Queue) Write(data []byte) (int, error) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.err != nil {
		return 0, q.err
	}
	q.pending = append(q.pending, data...)
	if q.drained == nil {
		q.drained = make(chan struct{})
		go q.drain()
	}
	return len(data), nil
}

func (q *Queue) drain() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.pending) > 0 && q.err == nil {
		data := q.pending
		q.pending = nil
		q.mutex.Unlock()
		_, err := q.out.Write(data)
		q.mutex.Lock()
		q.err = err
	}
	close(q.drained)
	q.drained = nil
}

// Flush waits until all that was queued is written.
func (q *Queue) Flush() {
	q.mutex.Lock()
	drained := q.drained
	q.mutex.Unlock()
	if drained != nil {
		<-drained
	}
}
