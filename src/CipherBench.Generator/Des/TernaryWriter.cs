using static CipherBench.Generator.Des.Circuit;

namespace CipherBench.Generator.Des;

/// <summary>Writes the circuits of three-input gates as a round, with IP, the expansion, the subkey and P wired in.</summary>
/// <remarks>
/// The planes stay in the order of a block's bits, where IP finds one half in the even ones and one in the odd.
/// The round is one method, because a circuit has more locals than the JIT will inline.
/// </remarks>
internal static class TernaryWriter
{
    private const string Plane = "Vector512<uint>";

    public static SourceFile Write(IEnumerable<TernaryCircuit> circuits)
    {
        string[] usings = ["System.Runtime.CompilerServices", "System.Runtime.Intrinsics", "System.Runtime.Intrinsics.X86"];
        string[] lines =
        [
            "[MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]",
            $"public static unsafe void Round({Plane}* source, uint* subkey, {Plane}* target)",
            "{",
            .. circuits.SelectMany((circuit, box) => Block(box, circuit)).Select(line => $"    {line}"),
            "}",
        ];
        return new SourceFile("DesCircuits.Ternary", "DesCircuits", usings)
            .AddMember("A whole round in three-input gates. Each half is every second plane.", lines);
    }

    private static List<string> Block(int box, TernaryCircuit circuit)
    {
        List<string> lines = [$"// S{box + 1}, in {circuit.Cost} gates with the XORs of its outputs.", "{"];
        for (int input = 0; input < InputCount; input++)
        {
            string key = $"Vector512.Create(subkey[{(InputCount * box) + input}])";
            lines.Add($"    {Plane} x{input} = source[{PlaneOf(DesStandard.SourceOf(box, input))}] ^ {key};");
        }

        for (int number = InputCount; number < circuit.Count; number++)
        {
            lines.AddRange(Statements(box, circuit, number).Select(statement => $"    {statement}"));
        }

        lines.Add("}");
        return lines;
    }

    private static IEnumerable<string> Statements(int box, TernaryCircuit circuit, int number)
    {
        TernaryGate gate = circuit.Gates[number];
        bool merges = circuit.MergesWithXor(number);
        if (!merges)
        {
            yield return $"{Plane} x{number} = Avx512F.TernaryLogic(x{gate.A}, x{gate.B}, x{gate.C}, 0x{gate.Function:X2});";
        }

        int output = Array.IndexOf(circuit.Outputs, number);
        if (output < 0)
        {
            yield break;
        }

        string target = $"target[{PlaneOf(DesStandard.TargetOf(box, output))}]";
        bool inverted = circuit.Tables[number] != TruthTable(input => DesStandard.Output(box, input, output));
        if (!merges && !inverted)
        {
            yield return $"{target} ^= x{number};";
            yield break;
        }

        // The target is the last operand, which the instruction can read from memory.
        const int First = 0xF0, Last = 0xAA;
        int function = (merges ? WithoutLastOperand(gate.Function) : First) ^ Last ^ (inverted ? 0xFF : 0);
        string operands = merges ? $"x{gate.A}, x{gate.B}" : $"x{number}, x{number}";
        yield return $"{target} = Avx512F.TernaryLogic({operands}, {target}, 0x{function:X2});";
    }

    /// <summary>Rewrites a function whose last two operands are equal so that it ignores the last.</summary>
    private static int WithoutLastOperand(int function)
    {
        int bothClear = function & 0x11, bothSet = function & 0x88;
        return bothClear | (bothClear << 1) | bothSet | (bothSet >> 1);
    }

    private static int PlaneOf(int bitOfHalf) => DesStandard.InitialPermutation[32 + bitOfHalf] - 1;
}
