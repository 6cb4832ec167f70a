// Package codec is the encoding of log entries and most outbox records: CBOR,
// with zstd where bytes cross the network.
package codec

import (
	"bytes"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// maxUnpackedBytes stops a damaged frame from exhausting memory.
const maxUnpackedBytes = 512 << 20

var (
	// SQLite stores any bytes as text and has only signed integers; values
	// must come back exactly as they went in.
	decoding = must(cbor.DecOptions{
		UTF8:             cbor.UTF8DecodeInvalid,
		IntDec:           cbor.IntDecConvertSignedOrFail,
		MaxArrayElements: math.MaxInt32,
	}.DecMode())
	encoding = must(cbor.EncOptions{}.UserBufferEncMode())

	compressor = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest),
		zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<20), zstd.WithLowerEncoderMem(true)))
	decompressor = must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(2), zstd.WithDecoderMaxMemory(maxUnpackedBytes)))

	buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// Marshal encodes v.
func Marshal(v any) ([]byte, error) { return encoding.Marshal(v) }

// Unmarshal decodes what Marshal wrote into v.
func Unmarshal(data []byte, v any) error { return decoding.Unmarshal(data, v) }

// Pack appends v to dst, encoded and compressed.
func Pack(dst []byte, v any) ([]byte, error) {
	plain := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(plain)
	plain.Reset()
	if err := encoding.MarshalToBuffer(v, plain); err != nil {
		return nil, err
	}
	return compressor.EncodeAll(plain.Bytes(), dst), nil
}

// Unpack decodes what Pack appended into v.
func Unpack(data []byte, v any) error {
	plain, err := decompressor.DecodeAll(data, nil)
	if err != nil {
		return err
	}
	return Unmarshal(plain, v)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the options above are constants
	}
	return value
}
