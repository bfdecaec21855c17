using System.Text;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>ASCII lines of English words, the common ones more often, which gives about the letter statistics of prose.</summary>
internal static class TextContent
{
    private const int LineWidth = 68;

    private static readonly string[] Words = """
        the of and to a in is that it for was on with as by at from this be are or an not but they which have had one were all
        we when there can been has more if will would about up out so what into than them only other new some could time these
        two may first then any now people over such our even most made after also many before through years where much way well
        should because each just those how little good very make world still own see work long here between both life being under
        never day same another know while last might great old year off come since against right used take three river market
        garden window evening letter journey harbour question village mountain kitchen picture weather quickly amazing box joy
        """.Split([' ', '\r', '\n'], StringSplitOptions.RemoveEmptyEntries);

    public static IEnumerable<ReadOnlyMemory<byte>> Lines(SeededNoise noise)
    {
        while (true)
        {
            yield return Encoding.ASCII.GetBytes(Sentence(noise) + "\n");
        }
    }

    /// <summary>Gives a sentence of under 80 letters, spaces and commas, ending in a full stop.</summary>
    public static string Sentence(SeededNoise noise)
    {
        var line = new StringBuilder(80);
        while (line.Length < LineWidth)
        {
            line.Append(line.Length == 0 ? "" : noise.Below(12) == 0 ? ", " : " ")
                .Append(Words[noise.Below(noise.Below(Words.Length) + 1)]);
        }

        line[0] = char.ToUpperInvariant(line[0]);
        return line.Append('.').ToString();
    }
}
