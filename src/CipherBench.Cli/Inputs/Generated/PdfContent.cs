using System.Text;
using static System.FormattableString;

namespace CipherBench.Cli.Inputs.Generated;

/// <summary>A valid PDF 1.4 file of uncompressed text pages.</summary>
/// <remarks>Every number has a fixed width, so the size of each part is known before it is written.</remarks>
internal static class PdfContent
{
    /// <summary>The cross-reference table has ten digits for an offset.</summary>
    public const long Largest = 9L << 30;

    private const int BytesPerPage = 5000;
    private const int FirstPageObject = 4;
    private const string Opening = "%PDF-1.4\n";
    private const string CatalogObject = "1 0 obj\n<</Type/Catalog/Pages 3 0 R>>\nendobj\n";
    private const string FontObject = "2 0 obj\n<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>\nendobj\n";
    private const string PagesOpening = "3 0 obj\n<</Type/Pages/MediaBox[0 0 595 842]/Resources<</Font<</F 2 0 R>>>>/Kids[\n";
    private const string TextOpening = "BT /F 10 Tf 12 TL 60 800 Td\n";
    private const string TextClosing = "ET";
    private const string StreamClosing = "\nendstream\nendobj\n";

    public static long Smallest => FixedSize + PageOverhead;

    private static long FixedSize => Opening.Length + CatalogObject.Length + FontObject.Length + PagesOpening.Length
        + PagesClosing(0).Length + TableOpening(0).Length + (3 * Entry(0).Length) + Trailer(0, 0).Length;

    private static long PageOverhead => Kid(0).Length + PageObject(0).Length + StreamOpening(0, 0).Length
        + TextOpening.Length + TextClosing.Length + StreamClosing.Length + (2 * Entry(0).Length);

    public static IEnumerable<ReadOnlyMemory<byte>> Pieces(long bytes, SeededNoise noise) =>
        Parts(bytes, noise).Select(part => new ReadOnlyMemory<byte>(Encoding.ASCII.GetBytes(part)));

    private static IEnumerable<string> Parts(long bytes, SeededNoise noise)
    {
        int pages = (int)((bytes - FixedSize + BytesPerPage - 1) / BytesPerPage);
        long text = bytes - FixedSize - (pages * PageOverhead);
        List<long> offsets = [];
        long position = 0;

        string Put(string part, bool startsObject = false)
        {
            if (startsObject)
            {
                offsets.Add(position);
            }

            position += part.Length;
            return part;
        }

        yield return Put(Opening) + Put(CatalogObject, true) + Put(FontObject, true) + Put(PagesOpening, true);
        for (int page = 0; page < pages; page++)
        {
            yield return Put(Kid(page));
        }

        yield return Put(PagesClosing(pages));
        for (int page = 0; page < pages; page++)
        {
            string content = TextOpening + Lines((int)((text + page) / pages), noise) + TextClosing;
            yield return Put(PageObject(page), true) + Put(StreamOpening(page, content.Length) + content + StreamClosing, true);
        }

        yield return TableOpening(offsets.Count + 1);
        foreach (long offset in offsets)
        {
            yield return Entry(offset);
        }

        yield return Trailer(offsets.Count + 1, position);
    }

    private static string Lines(int length, SeededNoise noise)
    {
        var lines = new StringBuilder(length);
        while ($"({TextContent.Sentence(noise)})'\n" is var line && lines.Length + line.Length <= length)
        {
            lines.Append(line);
        }

        return lines.Append(' ', length - lines.Length).ToString();
    }

    /// <summary>Gives a page's object number. Its text is the next object.</summary>
    private static int NumberOf(int page) => FirstPageObject + (2 * page);

    private static string Kid(int page) => Invariant($"{NumberOf(page),7} 0 R\n");

    private static string PagesClosing(int pages) => Invariant($"]/Count {pages,7}>>\nendobj\n");

    private static string PageObject(int page) =>
        Invariant($"{NumberOf(page):D7} 0 obj\n<</Type/Page/Parent 3 0 R/Contents {NumberOf(page) + 1,7} 0 R>>\nendobj\n");

    private static string StreamOpening(int page, int length) =>
        Invariant($"{NumberOf(page) + 1:D7} 0 obj\n<</Length {length,5}>>\nstream\n");

    private static string TableOpening(int objects) => Invariant($"xref\n0 {objects:D7}\n0000000000 65535 f \n");

    private static string Entry(long offset) => Invariant($"{offset:D10} 00000 n \n");

    private static string Trailer(int objects, long tableAt) =>
        Invariant($"trailer\n<</Size {objects,7}/Root 1 0 R>>\nstartxref\n{tableAt:D10}\n%%EOF\n");
}
