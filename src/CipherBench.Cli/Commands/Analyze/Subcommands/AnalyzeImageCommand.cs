using System.CommandLine;
using CipherBench.Cli.Commands.Analyze.Images;
using CipherBench.Cli.Commands.Analyze.Results;
using CipherBench.Cli.Commands.Common;
using CipherBench.Cli.Commands.Common.Options;
using CipherBench.Cli.Providers;

namespace CipherBench.Cli.Commands.Analyze.Subcommands;

internal sealed class AnalyzeImageCommand : ToolCommand
{
    private readonly Argument<string?> _image = new("IMAGE")
    {
        Description = $"A {ImageFile.Formats} of up to {ImageFile.MostPixels / 1_000_000} million pixels. "
            + "Default: a built-in sample, or none with --encrypted.",
        Arity = ArgumentArity.ZeroOrOne,
    };

    private readonly Option<string[]> _encrypted = new("--encrypted")
    {
        HelpName = "FILE",
        Description = "Judge an image that you encrypted yourself. Give a second for NPCR and UACI.",
    };

    private readonly NumberOption<int> _seed = SeedOption.Create();
    private readonly SubjectOptions _subjects;
    private readonly AnalysisOutput _output;

    public AnalyzeImageCommand()
        : base(
            "image",
            "Encrypt a picture, or take your own encryption of it, and test how much still shows.",
            "cipherbench analyze image",
            "cipherbench analyze image photo.jpg -a aes,chacha20 -o photo-report",
            "cipherbench analyze image plain.tif --encrypted first.png --encrypted second.png")
    {
        Add(_image);
        Add(_encrypted);
        _subjects = new SubjectOptions(this, forStrength: false);
        Add(_seed);
        _output = new AnalysisOutput(this, AnalysisKind.Image);
    }

    public override ExitCode Run(ParseResult arguments, CancellationToken cancellation)
    {
        if (arguments.GetValue(_encrypted) is [_, ..] encrypted)
        {
            return Judge(arguments, encrypted, cancellation);
        }

        IReadOnlyList<Subject> subjects = _subjects.Read(arguments);
        int seed = _seed.Read(arguments);
        (string name, Picture picture, _) =
            arguments.GetValue(_image) is { } path ? ImageFile.Load(path) : new(SampleImage.Name, SampleImage.Draw());
        ImageAnalysis.CheckSize(picture, subjects);
        return _output.Run(arguments, progress => ImageAnalysis.Run(picture, name, subjects, seed, progress, cancellation));
    }

    private ExitCode Judge(ParseResult arguments, string[] encrypted, CancellationToken cancellation)
    {
        Option[] forCiphers = [.. _subjects.Options, _seed];
        if (forCiphers.FirstOrDefault(option => arguments.GetResult(option) is { Implicit: false }) is { } idle)
        {
            throw new InputException($"With --encrypted no cipher is run, so {idle.Name} has no effect. Leave one of them out.");
        }

        if (encrypted.Length > EncryptedImageAnalysis.MostFiles)
        {
            throw new InputException($"--encrypted takes up to {EncryptedImageAnalysis.MostFiles} files. Split them.");
        }

        string? plain = arguments.GetValue(_image);
        string[] paths = plain is null ? encrypted : [.. encrypted, plain];

        // Files of one name in different folders keep their paths, so that the report can tell them apart.
        bool namesDiffer = paths.DistinctBy(Path.GetFileName).Count() == paths.Length;
        ImageFile[] files = EncryptedImageAnalysis.Align(
            paths.Select(path => namesDiffer ? ImageFile.Load(path) : ImageFile.Load(path) with { Name = path }));
        EncryptedImageAnalysis.CheckDepths(files[..encrypted.Length]);
        return _output.Run(
            arguments,
            _ => EncryptedImageAnalysis.Run(plain is null ? null : files[^1], files[..encrypted.Length], cancellation));
    }
}
