namespace CipherBench.Framing;

/// <summary>Lets the tool time a long call in short pieces, which go through the same engine and give the same bytes.</summary>
internal sealed class Pieces
{
    /// <summary>Gets or sets about how many bytes of input a piece has. At 0, calls stay whole.</summary>
    public int Length { get; set; }

    /// <summary>Gets or sets what hears of each piece's length, once that piece is done.</summary>
    public Action<int>? Done { get; set; }
}
