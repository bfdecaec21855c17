using System.Runtime.InteropServices;
using CipherBench.Engines;
using static CipherBench.Testing.TestData;

namespace CipherBench.Testing;

// A counter that fails to carry still round-trips, but it uses a keystream twice.
public abstract partial class CipherChecks
{
    /// <summary>Encrypts zeros until two bytes of a block counter have carried, and expects no stretch to come twice.</summary>
    [Fact]
    public void A_long_keystream_never_repeats()
    {
        AppliesIf(Algorithm is { UsesKeystream: true, IvSize: > 0 }, $"{Algorithm} has no keystream that starts from an IV.");

        // An authenticated cipher doesn't say how long its blocks are, so it is taken to have the longest usual ones.
        int block = Algorithm.IsAuthenticated ? 64 : Algorithm.BlockSize, stride = block * ((block + 15) / block);
        int length = (int)Math.Min(Algorithm.MaxPlaintextLength, (65_536 + 64) * block);
        using CryptoService service = _cipher.Create(iv: _cipher.Iv);
        byte[] keystream = service.Encrypt(new byte[length]);

        var seen = new Dictionary<UInt128, int>();
        for (int offset = 0; offset + 16 <= length; offset += stride)
        {
            UInt128 stretch = MemoryMarshal.Read<UInt128>(keystream.AsSpan(offset));
            if (!seen.TryAdd(stretch, offset))
            {
                Assert.Fail($"The keystream at byte {offset} repeats that at byte {seen[stretch]}.");
            }
        }
    }

    /// <summary>Runs across each carry of the counter that a seek or a CTR IV can reach, however far into a message.</summary>
    [Fact]
    public void The_counter_carries_into_every_byte()
    {
        AppliesIf(Algorithm.Hmac is null, $"A MAC has no counter. Run the checks on {Algorithm.WithoutMac} as well.");
        if (Algorithm.Mode == BlockMode.Ctr)
        {
            AssertCtrCarries();
            return;
        }

        using CipherEngine engine = _cipher.Provider.CreateEngine(_cipher.Key);
        AppliesIf(
            engine is StreamEngine { CanSeek: true } && Algorithm.IvSize > 0,
            $"{Algorithm} from {_cipher.Provider} has no counter that a check can set.");
        AssertKeystreamCarries((StreamEngine)engine);
    }

    /// <summary>CTR's keystream is the counters' encryption in ECB, which has no counter to get wrong.</summary>
    private void AssertCtrCarries()
    {
        const int Blocks = 300;
        int size = Algorithm.BlockSize;
        var ecb = new TestedCipher(Algorithm.InMode(BlockMode.DangerousEcb), _cipher.Provider);
        using CryptoService bare = ecb.Create(padding: CbcPadding.None);
        for (int fullBytes = 1; fullBytes <= size; fullBytes++)
        {
            byte[] iv = [.. _cipher.Iv[fullBytes..], .. Enumerable.Repeat((byte)0xFF, fullBytes - 1), (byte)(0xFF - fullBytes)];
            byte[] counter = [.. iv], counters = new byte[Blocks * size];
            for (int block = 0; block < Blocks; block++)
            {
                counter.CopyTo(counters, block * size);
                int place = size - 1;
                while (place >= 0 && ++counter[place] == 0)
                {
                    place--;
                }
            }

            using CryptoService service = _cipher.Create(iv: iv);
            AssertSame(
                bare.Encrypt(counters), service.Encrypt(new byte[counters.Length]), $"CTR from {Convert.ToHexString(iv)}");
        }
    }

    private void AssertKeystreamCarries(StreamEngine engine)
    {
        const int Before = 3, After = 20;
        int size = Algorithm.BlockSize;
        byte[] From(ulong block, int count)
        {
            byte[] keystream = new byte[count * size];
            engine.Start(_cipher.Iv);
            engine.Seek(block);
            engine.Transform(new byte[keystream.Length], keystream);
            return keystream;
        }

        for (ulong carry = 256; carry > 0 && carry + After < (ulong)(Algorithm.MaxPlaintextLength / size); carry <<= 8)
        {
            byte[] after = From(carry, After);
            AssertSame(after, From(carry - Before, Before + After).AsSpan(Before * size), $"The run across block {carry}");
            Assert.False(after.AsSpan().SequenceEqual(From(0, After)), $"The keystream starts again at block {carry}.");
        }
    }
}
