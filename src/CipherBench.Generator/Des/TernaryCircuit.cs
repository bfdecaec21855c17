using static CipherBench.Generator.Des.Circuit;

namespace CipherBench.Generator.Des;

/// <summary>An S-box's circuit of three-input gates. An output may be inverted, which costs nothing to undo.</summary>
internal sealed class TernaryCircuit
{
    public const int MostGates = 80;

    private static readonly ulong[] InputTables = new Circuit().Tables.ToArray();

    private readonly TernaryGate[] _gates = new TernaryGate[MostGates];
    private readonly ulong[] _tables = new ulong[MostGates];

    public TernaryCircuit() => InputTables.CopyTo(_tables, 0);

    /// <summary>Gets the number of gates, inputs included.</summary>
    public int Count { get; private set; } = InputCount;

    public int[] Outputs { get; } = new int[OutputCount];

    public ReadOnlySpan<TernaryGate> Gates => _gates.AsSpan(0, Count);

    public ReadOnlySpan<ulong> Tables => _tables.AsSpan(0, Count);

    /// <summary>Gets the number of instructions for the gates and for the XOR of each output into the other half.</summary>
    public int Cost
    {
        get
        {
            int cost = Count - InputCount;
            foreach (int output in Outputs)
            {
                cost += MergesWithXor(output) ? 0 : 1;
            }

            return cost;
        }
    }

    /// <summary>Tells whether a gate is an output that nothing reads, with an operand to spare for the other half.</summary>
    public bool MergesWithXor(int number)
    {
        if (_gates[number].B != _gates[number].C || !Outputs.Contains(number))
        {
            return false;
        }

        foreach (TernaryGate later in Gates[number..])
        {
            if (later.Reads(number))
            {
                return false;
            }
        }

        return true;
    }

    public int Add(TernaryGate gate)
    {
        _gates[Count] = gate;
        _tables[Count] = gate.Evaluate(_tables);
        return Count++;
    }

    /// <summary>Takes back the gates that were added since <see cref="Count"/> had this value.</summary>
    public void Truncate(int count) => Count = count;

    /// <summary>Returns the rows on which an output would change if one gate were inverted.</summary>
    public ulong RowsThatMatter(int number)
    {
        Span<ulong> changed = stackalloc ulong[Count];
        Tables.CopyTo(changed);
        changed[number] = ~changed[number];
        for (int later = number + 1; later < Count; later++)
        {
            changed[later] = _gates[later].Evaluate(changed);
        }

        ulong rows = 0;
        foreach (int output in Outputs)
        {
            rows |= changed[output] ^ _tables[output];
        }

        return rows;
    }

    /// <summary>Becomes a copy of a circuit with one gate replaced, less the gates that are unused or repeat another.</summary>
    public void CopyFrom(TernaryCircuit source, int replaced = None, TernaryGate replacement = default)
    {
        ulong[] values = new ulong[source.Count];
        int[] copies = new int[source.Count];
        InputTables.CopyTo(values, 0);
        Array.Fill(copies, None);
        Count = InputCount;
        for (int output = 0; output < OutputCount; output++)
        {
            Outputs[output] = Copy(source.Outputs[output]);
        }

        int Copy(int number)
        {
            if (number < InputCount)
            {
                return number;
            }

            if (copies[number] == None)
            {
                TernaryGate gate = number == replaced ? replacement : source._gates[number];
                int a = Copy(gate.A), b = Copy(gate.B), c = Copy(gate.C);
                values[number] = gate.Evaluate(values);
                int known = Tables.IndexOfAny(values[number], ~values[number]);
                copies[number] = known != None ? known : Add(TernaryGate.Fit(a, b, c, _tables, values[number]));
            }

            return copies[number];
        }
    }
}
