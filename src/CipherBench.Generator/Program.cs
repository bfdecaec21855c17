using CipherBench.Generator;
using CipherBench.Generator.Blowfish;
using CipherBench.Generator.Des;
using CipherBench.Generator.Twofish;

if (args is not ([_] or [_, "--tables-only"]) || !Directory.Exists(args[0]))
{
    Console.Error.WriteLine("Name one existing folder to write to, usually src/CipherBench/Providers/Tuned/Generated.");
    Console.Error.WriteLine("Add --tables-only after it to leave out the search for DES circuits, which takes minutes.");
    return 2;
}

string folder = args[0];
bool tablesOnly = args.Length > 1;
try
{
    Save(BlowfishTables.Write());
    Save(TwofishTables.Write());
    Save(DesTables.Write());
    if (tablesOnly)
    {
        return 0;
    }

    for (int box = 0; box < DesStandard.BoxCount; box++)
    {
        Save(CircuitWriter.Write(box, CircuitSearch.Run(box)));
    }

    Save(TernaryWriter.Write(Enumerable.Range(0, DesStandard.BoxCount).Select(TernarySearch.Run)));
    return 0;
}
catch (Exception error) when (error is IOException or UnauthorizedAccessException)
{
    Console.Error.WriteLine($"Can't write to '{folder}': {error.Message}");
    return 2;
}

void Save(SourceFile file)
{
    File.WriteAllText(Path.Combine(folder, file.Name), file.Text);
    Console.WriteLine(file.Name);
}
