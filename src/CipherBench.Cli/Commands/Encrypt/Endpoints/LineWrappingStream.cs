using System.Buffers;
using CipherBench.Cli.Platform.Streams;

namespace CipherBench.Cli.Commands.Encrypt.Endpoints;

/// <summary>Breaks text into lines of 64 characters, since <c>openssl enc -d -a</c> can't read one long line.</summary>
internal sealed class LineWrappingStream(Stream destination) : WriteOnlyStream
{
    private const int Width = 64;

    private readonly ArrayBufferWriter<byte> _lines = new();
    private int _column;

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        _lines.ResetWrittenCount();
        while (!buffer.IsEmpty)
        {
            if (_column == Width)
            {
                _lines.Write("\n"u8);
                _column = 0;
            }

            int length = Math.Min(buffer.Length, Width - _column);
            _lines.Write(buffer[..length]);
            buffer = buffer[length..];
            _column += length;
        }

        destination.Write(_lines.WrittenSpan);
    }

    public override void Flush() => destination.Flush();
}
