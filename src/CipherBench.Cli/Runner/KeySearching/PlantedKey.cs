using CipherBench.Cli.Platform;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Runner.KeySearching;

/// <summary>A key of which a search knows all but the first bits, with a known plaintext and its ciphertext.</summary>
internal sealed class PlantedKey
{
    // Long enough that no wrong key fits by chance.
    private const int KnownBytes = 16;
    private const int KeysPerBatch = 256;

    private readonly Subject _subject;
    private readonly CryptoOptions _options;
    private readonly byte[] _plaintext;
    private readonly byte[] _ciphertext;
    private readonly byte[] _firstCandidate;
    private long _keysThatFit;

    public PlantedKey(Subject subject, int unknownBits, Random random)
    {
        _subject = subject;
        _options = subject.Bare(subject.DrawIv(random));
        _plaintext = random.NextBytes(subject.WholeBlocks(KnownBytes));
        Key = subject.DrawKey(random);
        using CryptoService service = subject.Algorithm.CreateService(Key, _options);
        _ciphertext = service.Encrypt(_plaintext);

        // Scrambling the unknown bits leaves the search no trace of them.
        _firstCandidate = [.. Key];
        Flip(_firstCandidate, random.NextInt64(1L << unknownBits));
    }

    public byte[] Key { get; }

    /// <summary>Gets a candidate that gave the known ciphertext, if one has.</summary>
    public byte[]? Found { get; private set; }

    public long KeysThatFit => _keysThatFit;

    /// <summary>Tries a range of candidates on all cores.</summary>
    public void Try(long first, long count, CancellationToken cancellation)
    {
        long batch = Math.Clamp(count / (8 * AllCores.Count), 1, KeysPerBatch);
        AllCores.For(
            (int)((count + batch - 1) / batch),
            index => TryBatch(first + (index * batch), first + Math.Min(count, (index + 1) * batch)),
            cancellation);
    }

    private void TryBatch(long first, long end)
    {
        byte[] candidate = [.. _firstCandidate];
        byte[] output = new byte[_ciphertext.Length];
        long previous = 0;
        for (long number = first; number < end; previous = number++)
        {
            Flip(candidate, number ^ previous);
            using CryptoService service = _subject.Algorithm.CreateService(candidate, _options);
            service.Encrypt(_plaintext, output);
            if (output.AsSpan().SequenceEqual(_ciphertext))
            {
                Found = [.. candidate];
                Interlocked.Increment(ref _keysThatFit);
            }
        }
    }

    private void Flip(byte[] key, long bits)
    {
        for (; bits != 0; bits &= bits - 1)
        {
            _subject.FlipKeyBit(key, (int)long.TrailingZeroCount(bits));
        }
    }
}
