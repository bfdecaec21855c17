using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static CipherBench.Providers.Tuned.Kernel;
using Arm = System.Runtime.Intrinsics.Arm;
using X86 = System.Runtime.Intrinsics.X86;

namespace CipherBench.Providers.Tuned.HardwareAes;

/// <summary>The AES instructions of x86 and Arm under one set of names. The JIT folds the choice away.</summary>
/// <remarks>
/// x86 adds a round's key after the round, and Arm before it. So x86 adds the first key apart and Arm the last, and
/// the rounds between take their keys one place earlier on Arm.
/// </remarks>
internal static unsafe class AesInstructions
{
    public const int BlockSize = 16;

    /// <summary>Gets why the engines in this folder can't run here, or null if they can.</summary>
    public static string? UnavailableReason => IsSupported
        ? null
        : "The tuned provider's AES and AEGIS need the processor's AES and carry-less multiplication instructions, "
            + "which are missing or turned off.";

    // On Arm, one feature covers both AES and PMULL.
    private static bool IsSupported => BitConverter.IsLittleEndian
        && ((X86.Aes.IsSupported && X86.Pclmulqdq.IsSupported && X86.Ssse3.IsSupported) || Arm.Aes.IsSupported);

    /// <summary>Gives what to XOR a block with before its first round.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> Whitening(Vector128<byte>* keys) => X86.Aes.IsSupported ? keys[0] : Vector128<byte>.Zero;

    /// <summary>Gives the key for <see cref="Round"/>, where rounds count from 1.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> RoundKey(Vector128<byte>* keys, nint round) => keys[X86.Aes.IsSupported ? round : round - 1];

    /// <summary>Runs any round but the last.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> Round(bool encrypting, Vector128<byte> block, Vector128<byte> key)
    {
        if (X86.Aes.IsSupported)
        {
            return encrypting ? X86.Aes.Encrypt(block, key) : X86.Aes.Decrypt(block, key);
        }

        return encrypting
            ? Arm.Aes.MixColumns(Arm.Aes.Encrypt(block, key))
            : Arm.Aes.InverseMixColumns(Arm.Aes.Decrypt(block, key));
    }

    /// <summary>Runs the last round, given the schedule's last two keys.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> LastRound(
        bool encrypting, Vector128<byte> block, Vector128<byte> keyBefore, Vector128<byte> lastKey)
    {
        if (X86.Aes.IsSupported)
        {
            return encrypting ? X86.Aes.EncryptLast(block, lastKey) : X86.Aes.DecryptLast(block, lastKey);
        }

        return (encrypting ? Arm.Aes.Encrypt(block, keyBefore) : Arm.Aes.Decrypt(block, keyBefore)) ^ lastKey;
    }

    /// <summary>Runs a round as FIPS 197 defines it, with the key added last.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> StandardRound(Vector128<byte> block, Vector128<byte> key) => X86.Aes.IsSupported
        ? X86.Aes.Encrypt(block, key)
        : Arm.Aes.MixColumns(Arm.Aes.Encrypt(block, Vector128<byte>.Zero)) ^ key;

    /// <summary>Runs a round that adds no key.</summary>
    [MethodImpl(Step)]
    public static Vector128<byte> KeylessRound(Vector128<byte> block) => Round(encrypting: true, block, Vector128<byte>.Zero);

    [MethodImpl(Step)]
    public static Vector128<byte> InverseMixColumns(Vector128<byte> block) =>
        X86.Aes.IsSupported ? X86.Aes.InverseMixColumns(block) : Arm.Aes.InverseMixColumns(block);

    /// <summary>Puts each byte through the S-box. With the word in every column, the round's shift changes nothing.</summary>
    [MethodImpl(Step)]
    public static uint SubstituteWord(uint word) =>
        LastRound(encrypting: true, Vector128.Create(word).AsByte(), default, default).AsUInt32().ToScalar();
}
