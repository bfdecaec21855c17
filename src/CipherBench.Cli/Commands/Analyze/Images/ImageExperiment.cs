using System.Security.Cryptography;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Takes one image through a cipher five times: there, back, and with each of three small changes.</summary>
/// <remarks>
/// The pixels are one message, row by row. A ciphertext's first bytes, without IV or tag, are the encrypted image.
/// </remarks>
internal sealed class ImageExperiment
{
    public const int Passes = 5;

    // Zeros after the last pixel fill up a block of any size.
    private const int RoomForPadding = 256;

    private readonly Picture _original;
    private readonly byte[] _altered;

    public ImageExperiment(Picture picture)
    {
        _original = picture with { Bytes = new byte[picture.Length + RoomForPadding] };
        picture.Bytes.AsSpan(0, picture.Length).CopyTo(_original.Bytes);
        _altered = [.. _original.Bytes];
        int centre = (picture.Height / 2 * picture.Width) + (picture.Width / 2);
        _altered[centre * picture.Channels * picture.BytesPerSample] ^= 1;
    }

    /// <summary>Runs one cipher, calling <paramref name="nextPass"/> before each pass. Ciphers may run side by side.</summary>
    public CipherImage Run(Subject subject, Random random, Action nextPass)
    {
        (byte[] key, byte[] iv) = (subject.DrawKey(random), subject.DrawIv(random));
        int length = subject.WholeBlocks(_original.Length);
        using CryptoService service = subject.Algorithm.CreateService(key, subject.Bare(iv));

        nextPass();
        Picture encrypted = _original with { Bytes = service.Encrypt(_original.Bytes.AsSpan(0, length)) };
        byte[] scratch = new byte[encrypted.Bytes.Length];

        nextPass();
        bool decrypts = TryDecrypt(service, encrypted.Bytes, scratch);
        bool roundTrips = decrypts && scratch.AsSpan(0, length).SequenceEqual(_original.Bytes.AsSpan(0, length));
        byte[]? wronglyDecrypted = decrypts && !roundTrips ? (_original with { Bytes = scratch }).Thumbnail(opaque: true) : null;

        IReadOnlyList<Difference> Compare(byte[] plaintext, byte[] otherKey, byte[] otherIv)
        {
            nextPass();
            using CryptoService other = subject.Algorithm.CreateService(otherKey, subject.Bare(otherIv));
            other.Encrypt(plaintext.AsSpan(0, length), scratch);
            return Difference.Between(encrypted, scratch);
        }

        return new CipherImage
        {
            Cipher = CipherLabel.Of(subject),
            RoundTrips = roundTrips,
            Channels = ChannelFigures.Of(encrypted),
            FreshIv = Compare(_altered, key, subject.DrawIv(random)),
            FixedIv = subject.IsRsa ? null : Compare(_altered, key, iv),
            KeyFlip = subject.IsRsa
                ? null
                : Compare(_original.Bytes, subject.WithKeyBitFlipped(key, random.Next(subject.Cipher.KeyBits)), iv),
            Encrypted = encrypted.Thumbnail(opaque: true),
            Neighbours = Neighbours.Of(encrypted),
            WronglyDecrypted = wronglyDecrypted,
        };
    }

    private static bool TryDecrypt(CryptoService service, byte[] ciphertext, byte[] plaintext)
    {
        try
        {
            service.Decrypt(ciphertext, plaintext);
            return true;
        }
        catch (CryptographicException)
        {
            return false;
        }
    }
}
