using System.Runtime.InteropServices;
using static CipherBench.Generator.Des.Circuit;

namespace CipherBench.Generator.Des;

/// <summary>Looks for a small circuit of three-input gates for an S-box, by a random walk among correct circuits.</summary>
/// <remarks>
/// A step computes one gate in another way, which must agree only on the rows where an output depends on it. Gates that
/// lose their last reader fall away. The walk is seeded, and counts steps and not time, so every machine finds the same.
/// </remarks>
internal sealed class TernarySearch(int seed)
{
    private const int Cycles = 4;
    private const int StepsPerCycle = 500_000;

    // One in so many of the steps that make the circuit dearer is taken, which leads out of dead ends.
    // The odds lengthen through each cycle, so that the walk roams and then settles.
    private const int FirstUphillOdds = 50;
    private const int LastUphillOdds = 150;

    // One for each box. Another seed can gain or lose a few gates.
    private static readonly int[] Seeds = [0, 1, 2, 3, 9, 5, 6, 7];

    private readonly Random _random = new(seed);

    // The gates that don't depend on the one being replaced, in random order.
    private readonly List<int> _operands = [];

    private TernaryCircuit _circuit = new();
    private TernaryCircuit _spare = new();

    public static TernaryCircuit Run(int box) => new TernarySearch(Seeds[box]).Walk(box);

    /// <summary>Lists the rows of each value of two operands on which the target isn't constant, and returns how many.</summary>
    private static int FindUndecided(ulong a, ulong b, ulong target, ulong rows, Span<ulong> undecided)
    {
        int count = 0;
        foreach (ulong part in (ReadOnlySpan<ulong>)[rows & a & b, rows & a & ~b, rows & ~a & b, rows & ~a & ~b])
        {
            undecided[count] = part;
            count += IsConstant(target, part) ? 0 : 1;
        }

        return count;
    }

    private static bool IsConstant(ulong table, ulong rows) => (table & rows) == 0 | (table & rows) == rows;

    private static bool IsConstantOnEach(ulong table, ReadOnlySpan<ulong> parts)
    {
        foreach (ulong part in parts)
        {
            if (!IsConstant(table, part))
            {
                return false;
            }
        }

        return true;
    }

    private TernaryCircuit Walk(int box)
    {
        for (int bit = 0; bit < OutputCount; bit++)
        {
            _circuit.Outputs[bit] = AddTree(TruthTable(input => DesStandard.Output(box, input, bit)), ulong.MaxValue, 0);
        }

        var best = new TernaryCircuit();
        best.CopyFrom(_circuit);
        for (int step = 0; step < Cycles * StepsPerCycle; step++)
        {
            int uphillOdds = FirstUphillOdds + ((LastUphillOdds - FirstUphillOdds) * (step % StepsPerCycle) / StepsPerCycle);
            if (TryStep(uphillOdds) && _circuit.Cost < best.Cost)
            {
                best.CopyFrom(_circuit);
            }
        }

        return best;
    }

    /// <summary>The walk's start: the first three inputs select among eight functions of the last three.</summary>
    private int AddTree(ulong target, ulong rows, int input)
    {
        const int Select = 0xCA;
        if (input == InputCount - 3)
        {
            return _circuit.Add(TernaryGate.Fit(input, input + 1, input + 2, _circuit.Tables, target & rows));
        }

        int whenSet = AddTree(target, rows & _circuit.Tables[input], input + 1);
        int whenClear = AddTree(target, rows & ~_circuit.Tables[input], input + 1);
        return _circuit.Add(new TernaryGate(input, whenSet, whenClear, Select));
    }

    private bool TryStep(int uphillOdds)
    {
        int count = _circuit.Count, cost = _circuit.Cost;
        int number = _random.Next(InputCount, count);
        ulong target = _circuit.Tables[number], rows = _circuit.RowsThatMatter(number);
        ListOperands(number);
        if ((_random.Next(2) == 0 ? FindOneGate(target, rows) : FindTwoGates(number, target, rows)) is not { } replacement)
        {
            return false;
        }

        _spare.CopyFrom(_circuit, number, replacement);
        _circuit.Truncate(count);
        if (_spare.Cost > cost && (_spare.Count > TernaryCircuit.MostGates - 2 || _random.Next(uphillOdds) != 0))
        {
            return false;
        }

        TernaryCircuit previous = _circuit;
        _circuit = _spare;
        _spare = previous;
        return true;
    }

    private void ListOperands(int replaced)
    {
        Span<bool> depends = stackalloc bool[_circuit.Count];
        _operands.Clear();
        for (int number = 0; number < depends.Length; number++)
        {
            TernaryGate gate = _circuit.Gates[number];
            depends[number] = number == replaced || depends[gate.A] || depends[gate.B] || depends[gate.C];
            if (!depends[number])
            {
                _operands.Add(number);
            }
        }

        _random.Shuffle(CollectionsMarshal.AsSpan(_operands));
    }

    private TernaryGate? FindOneGate(ulong target, ulong rows)
    {
        ReadOnlySpan<int> operands = CollectionsMarshal.AsSpan(_operands);
        ReadOnlySpan<ulong> tables = _circuit.Tables;
        Span<ulong> undecided = stackalloc ulong[4];
        for (int first = 0; first < operands.Length; first++)
        {
            for (int second = first + 1; second < operands.Length; second++)
            {
                int a = operands[first], b = operands[second];
                int count = FindUndecided(tables[a], tables[b], target, rows, undecided);

                // If two operands decide everything, the third is the second again.
                foreach (int c in operands[second..])
                {
                    if (IsConstantOnEach(tables[c] ^ target, undecided[..count]))
                    {
                        return Fit(a, b, c, target, rows);
                    }
                }
            }
        }

        return null;
    }

    /// <summary>Picks two operands, and adds a gate that settles what they leave undecided.</summary>
    private TernaryGate? FindTwoGates(int replaced, ulong target, ulong rows)
    {
        int a = PickOperand(replaced), b = PickOperand(replaced);
        Span<ulong> undecided = stackalloc ulong[4];
        int count = FindUndecided(_circuit.Tables[a], _circuit.Tables[b], target, rows, undecided);
        ulong innerTarget = target, innerRows = 0;
        foreach (ulong part in undecided[..count])
        {
            innerRows |= part;
            innerTarget ^= _random.Next(2) == 0 ? part : 0;
        }

        return FindOneGate(innerTarget, innerRows) is { } inner ? Fit(a, b, _circuit.Add(inner), target, rows) : null;
    }

    /// <summary>Mostly picks a gate that already feeds this one, since those are the likeliest to be of use.</summary>
    private int PickOperand(int number)
    {
        if (_random.Next(4) == 0)
        {
            return _operands[_random.Next(_operands.Count)];
        }

        TernaryGate gate = _circuit.Gates[number];
        int operand = _random.Next(3) switch { 0 => gate.A, 1 => gate.B, _ => gate.C };
        return operand >= InputCount && _random.Next(2) == 0 ? PickOperand(operand) : operand;
    }

    /// <summary>Makes the gate, with a random result wherever the rows that matter leave it open.</summary>
    private TernaryGate Fit(int a, int b, int c, ulong target, ulong rows)
    {
        TernaryGate gate = TernaryGate.Fit(a, b, c, _circuit.Tables, target & rows);
        int settled = TernaryGate.Fit(a, b, c, _circuit.Tables, rows).Function;
        return gate with { Function = gate.Function | (_random.Next(256) & ~settled) };
    }
}
