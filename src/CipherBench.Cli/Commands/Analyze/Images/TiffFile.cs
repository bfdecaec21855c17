using BitMiracle.LibTiff.Classic;

namespace CipherBench.Cli.Commands.Analyze.Images;

/// <summary>Reads a TIFF's first page. LibTiff unpacks its strips or tiles, and their samples are put in place here.</summary>
internal sealed class TiffFile
{
    private readonly Tiff _tiff;
    private readonly string _path;
    private readonly int _width;
    private readonly int _height;
    private readonly int _bits;
    private readonly int _samplesPerPixel;

    static TiffFile() => Tiff.SetErrorHandler(new Listener());

    private TiffFile(Tiff tiff, string path)
    {
        _tiff = tiff;
        _path = path;
        _width = Field(TiffTag.IMAGEWIDTH);
        _height = Field(TiffTag.IMAGELENGTH);
        _bits = Field(TiffTag.BITSPERSAMPLE);
        _samplesPerPixel = Field(TiffTag.SAMPLESPERPIXEL);
    }

    private Source Content => (Source)_tiff.Clientdata();

    private Photometric Colours => (Photometric)Field(TiffTag.PHOTOMETRIC);

    private Compression Compression => (Compression)Field(TiffTag.COMPRESSION);

    private SampleFormat SampleFormat => (SampleFormat)Field(TiffTag.SAMPLEFORMAT);

    /// <summary>Throws <see cref="InvalidDataException"/> if the file is damaged.</summary>
    public static ImageFile Read(byte[] file, string path)
    {
        // LibTiff.NET reads this kind's offsets in the wrong byte order.
        if (file.AsSpan().StartsWith("MM\0+"u8))
        {
            throw ImageFile.Unreadable(path, "BigTIFF's rare big-endian layout");
        }

        try
        {
            // "c" keeps strips as they are stored, so that their lengths can be checked.
            using var source = new Source(file);
            using Tiff tiff = Tiff.ClientOpen(path, "rc", source, new TiffStream()) ?? throw new InvalidDataException();
            return new TiffFile(tiff, path).Read();
        }
        catch (Exception cause) when (cause is not (InputException or InvalidDataException))
        {
            // LibTiff meets some damage with an exception of any type.
            throw new InvalidDataException(cause.Message, cause);
        }
    }

    private ImageFile Read()
    {
        ImageFile.CheckSize(_width, _height, _path);
        CheckKind();
        CheckLengths();

        bool isConverted = Colours is Photometric.YCBCR or Photometric.SEPARATED or Photometric.CIELAB;
        Content.IsUnpacking = true;
        Picture picture = isConverted ? ReadAsRgb() : ReadSamples();
        if (Content.IsDamaged)
        {
            throw new InvalidDataException();
        }

        string? loss =
            Compression is Compression.JPEG or Compression.OJPEG ? Losses.Jpeg
            : isConverted ? Losses.Converted
            : Colours == Photometric.PALETTE && picture.Channels > 1 ? Losses.Palette
            : _bits != picture.Bits ? Losses.Scaled(picture)
            : !_tiff.LastDirectory() ? Losses.Pages
            : null;
        return new ImageFile(Path.GetFileName(_path), picture, loss);
    }

    private int Field(TiffTag tag) => (_tiff.GetFieldDefaulted(tag) ?? throw new InvalidDataException())[0].ToInt();

    private void CheckKind()
    {
        int mostSamples = Colours switch
        {
            Photometric.MINISBLACK or Photometric.MINISWHITE => 2,
            Photometric.PALETTE => 1,
            Photometric.RGB or Photometric.SEPARATED => 4,
            Photometric.YCBCR or Photometric.CIELAB => 3,
            _ => 0,
        };
        string? unreadable =
            SampleFormat is SampleFormat.IEEEFP or SampleFormat.COMPLEXIEEEFP ? "floating-point samples"
            : SampleFormat == SampleFormat.COMPLEXINT ? "complex samples"
            : _bits is < 1 or > 16 ? $"{_bits} bits a channel"
            : mostSamples == 0 ? "values that are neither grey nor colour"
            : _samplesPerPixel > mostSamples ? $"{_samplesPerPixel} channels, more than its kind of colour needs"
            : !_tiff.IsCodecConfigured(Compression) ? $"an unusual compression (TIFF's number {(int)Compression})"
            : null;
        if (unreadable is not null)
        {
            throw ImageFile.Unreadable(_path, unreadable);
        }
    }

    // LibTiff would read on into whatever follows a strip, or fill in what is missing.
    private void CheckLengths()
    {
        long[] starts = _tiff.GetField(TiffTag.STRIPOFFSETS)[0].TolongArray();
        long[] lengths = _tiff.GetField(TiffTag.STRIPBYTECOUNTS)[0].TolongArray();
        if (starts.Zip(lengths).Any(strip => strip.First <= 0 || strip.First + strip.Second > Content.Length))
        {
            throw new InvalidDataException();
        }

        if (_tiff.IsTiled())
        {
            ImageFile.CheckSize(Field(TiffTag.TILEWIDTH), Field(TiffTag.TILELENGTH), _path);
        }
    }

    private Picture ReadAsRgb()
    {
        if (!_tiff.RGBAImageOK(out _))
        {
            throw ImageFile.Unreadable(_path, "an unusual kind of CMYK, Lab or YCbCr colour");
        }

        // Asking for the file's own orientation leaves the rows as they are stored.
        int[] pixels = new int[_width * _height];
        if (!_tiff.ReadRGBAImageOriented(_width, _height, pixels, (Orientation)Field(TiffTag.ORIENTATION), stopOnError: true))
        {
            throw new InvalidDataException();
        }

        byte[] bytes = new byte[pixels.Length * 3];
        for (int pixel = 0; pixel < pixels.Length; pixel++)
        {
            bytes[3 * pixel] = (byte)Tiff.GetR(pixels[pixel]);
            bytes[(3 * pixel) + 1] = (byte)Tiff.GetG(pixels[pixel]);
            bytes[(3 * pixel) + 2] = (byte)Tiff.GetB(pixels[pixel]);
        }

        return new Picture(_width, _height, 3, bytes);
    }

    private Picture ReadSamples()
    {
        bool hasPalette = Colours == Photometric.PALETTE;
        var picture = Picture.Blank(_width, _height, hasPalette ? 3 : _samplesPerPixel, _bits > 8 && !hasPalette ? 16 : 8);
        if (hasPalette)
        {
            byte[][] palette = ReadPalette();
            ForEachSample((pixel, _, index) => palette[index].CopyTo(picture.Bytes, 3 * pixel));
            return picture.WithoutUnusedColour();
        }

        long largest = (1 << _bits) - 1;
        long inverted = Colours == Photometric.MINISWHITE ? largest : 0;

        // Flipping the sign bit moves signed values up to start at zero, which changes no figure.
        long signBit = SampleFormat == SampleFormat.INT ? 1 << (_bits - 1) : 0;
        ForEachSample((pixel, channel, stored) =>
        {
            long value = stored ^ signBit ^ (channel == 0 ? inverted : 0);
            picture[(pixel * picture.Channels) + channel] = (int)(((value * picture.Largest) + (largest / 2)) / largest);
        });
        return picture;
    }

    private byte[][] ReadPalette()
    {
        short[][] colours = [.. _tiff.GetField(TiffTag.COLORMAP).Select(colour => colour.ToShortArray())];

        // A palette should hold 16-bit values, but old programs wrote 8-bit ones.
        int shift = colours.SelectMany(colour => colour).All(value => (ushort)value < 256) ? 0 : 8;
        return [.. Enumerable.Range(0, 1 << _bits).Select(index => colours.Select(one => (byte)(one[index] >> shift)).ToArray())];
    }

    /// <summary>Gives every sample's pixel, channel and value. A strip is a tile that is as wide as the picture.</summary>
    private void ForEachSample(Action<int, int, int> take)
    {
        bool isTiled = _tiff.IsTiled();
        int tileWidth = isTiled ? Field(TiffTag.TILEWIDTH) : _width;
        int tileHeight = isTiled ? Field(TiffTag.TILELENGTH) : (int)Math.Min((uint)Field(TiffTag.ROWSPERSTRIP), _height);
        int planes = (PlanarConfig)Field(TiffTag.PLANARCONFIG) == PlanarConfig.SEPARATE ? _samplesPerPixel : 1;
        int interleaved = _samplesPerPixel / planes;
        int rowBytes = (int)((((long)tileWidth * interleaved * _bits) + 7) / 8);
        int across = (_width + tileWidth - 1) / tileWidth;
        int down = (_height + tileHeight - 1) / tileHeight;
        byte[] unpacked = new byte[rowBytes * tileHeight];
        for (int tile = 0; tile < across * down * planes; tile++)
        {
            int left = tile % across * tileWidth;
            int top = tile / across % down * tileHeight;
            int plane = tile / (across * down);
            int rows = Math.Min(tileHeight, _height - top);
            int samples = Math.Min(tileWidth, _width - left) * interleaved;
            Unpack(tile, unpacked, isTiled ? unpacked.Length : rows * rowBytes);
            for (int y = 0; y < rows; y++)
            {
                ReadOnlySpan<byte> row = unpacked.AsSpan(y * rowBytes, rowBytes);
                int firstPixel = ((top + y) * _width) + left;
                for (int sample = 0; sample < samples; sample++)
                {
                    take(firstPixel + (sample / interleaved), plane + (sample % interleaved), SampleOf(row, sample));
                }
            }
        }
    }

    private void Unpack(int tile, byte[] buffer, int length)
    {
        int unpacked = _tiff.IsTiled()
            ? _tiff.ReadEncodedTile(tile, buffer, 0, length)
            : _tiff.ReadEncodedStrip(tile, buffer, 0, length);
        if (unpacked != length)
        {
            throw new InvalidDataException();
        }
    }

    // LibTiff gives 16-bit samples in this machine's byte order. Others are packed, highest bit first.
    private int SampleOf(ReadOnlySpan<byte> row, int index)
    {
        if (_bits is 8 or 16)
        {
            return _bits == 8 ? row[index] : BitConverter.ToUInt16(row[(2 * index)..]);
        }

        int value = 0;
        for (long bit = (long)index * _bits; bit < (index + 1L) * _bits; bit++)
        {
            value = (value << 1) | ((row[(int)(bit / 8)] >> (int)(7 - (bit % 8))) & 1);
        }

        return value;
    }

    /// <summary>A file's bytes, and what LibTiff has reported about them.</summary>
    private sealed class Source(byte[] file) : MemoryStream(file, writable: false)
    {
        public bool IsUnpacking { get; set; }

        public bool IsDamaged { get; set; }

        // A tag that lies past the end would be dropped, and its default used in silence.
        public override int Read(byte[] buffer, int offset, int count)
        {
            int read = base.Read(buffer, offset, count);
            IsDamaged |= read < count;
            return read;
        }
    }

    /// <summary>Keeps LibTiff off the terminal. It carries on after a fault in the pixels, so that is noted.</summary>
    private sealed class Listener : TiffErrorHandler
    {
        private static readonly string[] Harmless = ["Old-style LZW", "not terminated with EOI", "old-style JPEG"];

        public override void ErrorHandler(Tiff tif, string method, string format, params object[] args) => Note(tif);

        public override void WarningHandler(Tiff tif, string method, string format, params object[] args)
        {
            if (!Harmless.Any(format.Contains))
            {
                Note(tif);
            }
        }

        private static void Note(Tiff? tiff)
        {
            if (tiff?.Clientdata() is Source { IsUnpacking: true } source)
            {
                source.IsDamaged = true;
            }
        }
    }
}
