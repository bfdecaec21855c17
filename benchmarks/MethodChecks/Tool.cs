using System.Diagnostics;
using System.Globalization;
using CipherBench.Cli.Commands.Common.Saved;
using CipherBench.Cli.Model.Results;

namespace CipherBench.Benchmarks.MethodChecks;

/// <summary>A finished sweep.</summary>
internal sealed record Sweep(string Folder, int ExitCode, double Seconds)
{
    public RunResults Results { get; } = ResultsFile.Load(Folder);
}

/// <summary>Runs the checkout's tool as a user would, and keeps each run in a folder of its own.</summary>
internal sealed class Tool(string checkout, string folder)
{
    public const string InMemory = "--io memory --direction encrypt";

    private const string Build = "bin/Release/net10.0";

    public string Folder => folder;

    /// <summary>Gives a build of the test ciphers whose slowable Blowfish does this share more work on large inputs.</summary>
    public string TestCiphers(double slowdown = 0)
    {
        const string Name = "CipherBench.TestCiphers.dll";
        string build = Directory.CreateDirectory(Path.Combine(folder, $"build-{slowdown * 100:0}")).FullName;
        if (!File.Exists(Path.Combine(build, Name)))
        {
            File.Copy(Path.Combine(checkout, "tests/CipherBench.TestCiphers", Build, Name), Path.Combine(build, Name));
        }

        File.WriteAllText(Path.Combine(build, "slowdown.txt"), slowdown.ToString(CultureInfo.InvariantCulture));
        return Path.Combine(build, Name);
    }

    public Sweep Sweep(string name, string options, params string[] more)
    {
        (string output, string ending) = (Path.Combine(folder, name), Path.Combine(folder, $"{name}.ending"));
        if (!File.Exists(ending))
        {
            var start = new ProcessStartInfo(
                "dotnet",
                [
                    Path.Combine(checkout, "src/CipherBench.Cli", Build, "CipherBench.Cli.dll"),
                    "sweep", .. options.Split(' ', StringSplitOptions.RemoveEmptyEntries), .. more, "--force", "-o", output,
                ])
            {
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            var clock = Stopwatch.StartNew();
            using Process tool = Process.Start(start)!;
            Task<string> errors = tool.StandardError.ReadToEndAsync();
            File.WriteAllText(Path.Combine(folder, $"{name}.log"), tool.StandardOutput.ReadToEnd() + errors.Result);
            tool.WaitForExit();
            File.WriteAllText(ending, $"{tool.ExitCode} {clock.ElapsedMilliseconds}");
        }

        int[] figures = [.. File.ReadAllText(ending).Split(' ').Select(word => int.Parse(word, CultureInfo.InvariantCulture))];
        return new Sweep(output, figures[0], figures[1] / 1000.0);
    }
}
