using System.Buffers.Binary;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>
/// Stand-ins for compressed media. They don't play, but have its byte statistics: payloads close to random, broken up
/// by regular headers and a little padding.
/// </summary>
internal static class MediaStandIns
{
    /// <summary>Gives frames laid out like those of a 128 kbit/s MP3.</summary>
    public static IEnumerable<ReadOnlyMemory<byte>> AudioFrames(SeededNoise noise)
    {
        byte[] frame = new byte[417];
        while (true)
        {
            noise.Fill(frame);
            BinaryPrimitives.WriteUInt32BigEndian(frame, 0xFFFB_9064);
            frame.AsSpan(frame.Length - noise.Below(8)).Clear();
            yield return frame;
        }
    }

    /// <summary>Gives length-prefixed units like the H.264 in an MP4: a large key frame, then smaller ones.</summary>
    public static IEnumerable<ReadOnlyMemory<byte>> VideoUnits(SeededNoise noise)
    {
        byte[] unit = new byte[48 * 1024];
        for (int frame = 0; ; frame = (frame + 1) % 30)
        {
            int length = frame == 0 ? unit.Length - noise.Below(16 * 1024) : 500 + noise.Below(6000);
            noise.Fill(unit.AsSpan(0, length));
            BinaryPrimitives.WriteInt32BigEndian(unit, length - sizeof(int));
            unit[sizeof(int)] = frame == 0 ? (byte)0x65 : (byte)0x41;
            yield return unit.AsMemory(0, length);
        }
    }
}
