"""A short report on two wallets, the pages it cites, and the verdict that each sentence deserves."""

SOURCES = {
    "https://y.example/phi": (
        "# Biểu phí Ví Y\n\nPhí rút tiền của Ví Y là 2.000đ mỗi giao dịch. Phí nạp tiền là 1.000đ.\n\n"
        "| Gói | Phí tháng | Hạn mức |\n| --- | --- | --- |\n| Cơ bản | 19.000đ | 20 triệu đồng |\n"
        "| Cao cấp | 49.000đ | 100 triệu đồng |"
    ),
    "https://bao.example/vi_(2026)": "Ví Z có 4,2 triệu người dùng. Ví Z chưa từng bị phạt vì lộ dữ liệu.",
}
MARKDOWN = """# Phí ví điện tử năm 2026

Thị trường đang thay đổi nhanh. Phí rút tiền của Ví Y là 2.000đ mỗi giao dịch [1].
Ví Z có 5 triệu người dùng [2].

Ví Y thu phí nạp tiền 1.000đ [1], còn Ví Z có 4,2 triệu người dùng [2]. Doanh thu toàn ngành tăng 35%.

- Ví X có 9 triệu người dùng [3].
- Ví W có 1 triệu người dùng [7].

## Các gói của Ví Y

| Gói | Phí tháng | Nguồn |
| --- | --- | --- |
| Cơ bản | 19.000đ | [1] |
| Cao cấp | 19.000đ | [1] |

## Tài liệu tham khảo

[1] Biểu phí: https://y.example/phi
[2] [Báo](https://bao.example/vi_(2026))
[3] https://chet.example/bai
"""
VERDICTS = [
    ("Phí rút tiền của Ví Y là 2.000đ mỗi giao dịch.", "SUPPORTED"),
    ("Ví Z có 5 triệu người dùng.", "UNSUPPORTED"),
    ("Ví Y thu phí nạp tiền 1.000đ, còn Ví Z có 4,2 triệu người dùng.", "SUPPORTED"),
    ("Doanh thu toàn ngành tăng 35%.", "UNCITED"),
    ("Ví X có 9 triệu người dùng.", "UNVERIFIABLE"),
    ("Ví W có 1 triệu người dùng.", "UNVERIFIABLE"),
    ("Gói: Cơ bản; Phí tháng: 19.000đ", "SUPPORTED"),
    ("Gói: Cao cấp; Phí tháng: 19.000đ", "UNSUPPORTED"),
]
SOURCE_ROWS = [{"url": url, "text": text} for url, text in SOURCES.items()]
