"""Resizing, cropping, colours, codecs and boxes."""

from tf_translate.dialect.shapes.algebra import Dim, Shape, Tensor, merge_dims, multiply, with_rank
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.linalg import smaller

pattern_rules(
    {
        """
        ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor ResizeNearestNeighborGrad
        ScaleAndTranslate
        """: "[b,?,?,c] $[h,w] -> [b,h,w,c]",
        """
        ResizeBicubicGrad ResizeBilinearGrad ScaleAndTranslateGrad
        """: "[b,?,?,c] [b,h,w,c] -> [b,h,w,c]",
        "ImageProjectiveTransformV2 ImageProjectiveTransformV3": "[b,?,?,c] _ $[h,w] -> [b,h,w,c]",
        "ExtractGlimpse ExtractGlimpseV2": "[b,?,?,c] $[h,w] [b,?] -> [b,h,w,c]",
        "CropAndResize": "[?,?,?,c] [n,?] [n] $[h,w] -> [n,h,w,c]",
        "CropAndResizeGradImage": "_ _ _ $[b,h,w,c] -> [b,h,w,c]",
        "CropAndResizeGradBoxes": "_ _ [n,?] -> [n,4]",
        "AdjustContrast AdjustContrastv2 AdjustHue AdjustSaturation": "[*s] -> [*s]",
        "RGBToHSV HSVToRGB": "[*s,3] -> [*s,3]",
        "DrawBoundingBoxes DrawBoundingBoxesV2": "[b,h,w,c] -> [b,h,w,c]",
        "EncodeJpeg EncodeJpegVariableQuality": "-> []",
        "EncodePng": "[*b,?,?,?] -> [*b]",
        "DecodeGif": "-> [?,?,?,3]",
        "ExtractJpegShape": "-> [3]",
        """
        SampleDistortedBoundingBox SampleDistortedBoundingBoxV2 StatelessSampleDistortedBoundingBox
        """: "-> [3] [3] [1,1,4]",
        """
        NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionWithOverlaps
        """: "-> [?]",
        "GenerateBoundingBoxProposals": "[b,?,?,?] -> [b,@post_nms_topn,4] [b,@post_nms_topn]",
    }
)


@shape_rule("DecodeJpeg", "DecodePng", "DecodeBmp", "DecodeJxl", "DecodeImage")
def decode_image(*, channels: int, expand_animations: bool = False) -> Shape:
    return None if expand_animations else (None, None, channels or None)


@shape_rule("DecodeWebP")
def decode_frames(*, channels: int) -> Shape:
    return None, None, None, channels or None


@shape_rule("DecodeAndCropJpeg")
def decode_crop(contents: Tensor, window: Tensor, *, channels: int) -> Shape:
    return (*with_rank(window.as_shape(), 4)[2:], channels or None)


@shape_rule("NonMaxSuppressionV4", "NonMaxSuppressionV5")
def suppress_boxes(
    boxes: Tensor, scores: Tensor, most: Tensor, *, pad_to_max_output_size: bool, result_count: int
) -> Results:
    kept = (most.scalar if pad_to_max_output_size else None,)
    return [*[kept] * (result_count - 1), ()]


@shape_rule("CombinedNonMaxSuppression")
def suppress_boxes_by_class(
    boxes: Tensor, scores: Tensor, per_class: Tensor, total: Tensor, *, pad_per_class: bool
) -> Results:
    batch, _, classes = with_rank(scores.shape, 3)
    batch = merge_dims(batch, with_rank(boxes.shape, 4)[0])
    kept: Dim = total.scalar
    if pad_per_class:
        kept = smaller(kept, multiply(per_class.scalar, classes))
    return [(batch, kept, 4), (batch, kept), (batch, kept), (batch,)]
