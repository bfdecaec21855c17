using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace CipherBench.Providers.Tuned;

/// <summary>Chooses among the kernels' four paths. The JIT folds the choice away.</summary>
internal static class VectorPath
{
    /// <summary>Gets the width of the vectors in use: 512, 256, 128, or 0 for the scalar path.</summary>
    /// <remarks>Only the scalar path states the byte order of every load and store, so big-endian hosts take that.</remarks>
    public static int Bits
    {
        [MethodImpl(Kernel.Step)]
        get => !BitConverter.IsLittleEndian || !Vector128.IsHardwareAccelerated ? 0
            : Has512 ? 512
            : Avx2.IsSupported ? 256
            : 128;
    }

    /// <summary>Gets the path's name, for listings and results.</summary>
    public static string Name => Bits switch
    {
        512 => "512-bit AVX-512",
        256 => "256-bit AVX2",
        128 => "128-bit vectors",
        _ => "scalar",
    };

    // The 512-bit kernels need byte permutations and GFNI. .NET 8 doesn't offer the latter.
#if NET10_0_OR_GREATER
    private static bool Has512
    {
        [MethodImpl(Kernel.Step)]
        get => Vector512.IsHardwareAccelerated && Avx512Vbmi.IsSupported && Gfni.V512.IsSupported;
    }
#else
    private static bool Has512 => false;
#endif
}
