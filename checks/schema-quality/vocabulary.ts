// Words that descriptions of tools are made of, whatever their field: what is done, and to what.

/** Whole words. Their endings are removed as a description's are. */
export const ENGLISH = `
  accept access activate add adjust aggregate analyse analyze answer append apply approve archive ask assess assign attach
  audit authenticate block book browse build buy calculate cancel capture change check choose clean clear click clone close
  collect combine commit compare compile complete compress compute configure confirm connect control convert copy count crawl
  create debug decode decrypt define delete deploy describe destroy detect determine disable discard discover display download
  draft draw drop edit enable encode encrypt enter erase estimate evaluate execute explain explore export extract fetch fill
  filter find fix format forward gather generate get grant handle identify import insert inspect install invite join keep
  kill launch link list load locate lock log look make manage mark match measure merge modify monitor move navigate notify
  obtain open parse pause pay place play plot post predict press preview print process produce publish pull purge push put
  query rank read receive recommend record refresh register reject release remove rename render reopen replace reply report
  request reset resize resolve restart restore resume retrieve review revoke run save scan schedule scrape scroll search see
  select sell send set share show sign simulate solve sort split start stop store submit subscribe suggest summarise summarize
  switch sync take test track transfer transform translate trigger turn undo undone update upload validate verify view wait
  watch wipe write
  account action active address agent alert amount analysis app application array article asset attachment attribute audio
  author available balance base based batch branch browser bucket calendar card category cell channel character chart chat
  city client cloud cluster code collection column command comment company component configuration connection contact
  container content context conversation coordinate cost country currency current custom customer dashboard data database
  dataset date day default definition dependency detail detailed device directory document documentation domain element
  email empty entity entry environment error event example existing expression external field file folder form full graph
  group guide header historical history host hour html http id identifier image index info information instance invoice
  issue item json key keyword label language latest level library limit line local location mail market markdown member
  memory message metadata metric minute mode model month multiple name network new node note number object option order
  organization owner package page password path pattern payment pdf people permission person plan platform point policy
  price product profile project prompt property public question range rate real recent reference region remote repository
  resource response role row rule schema score screen screenshot script section server service session setting single site
  size source sql statistics status step storage string structure summary system tab table tag target team template text
  thread ticket time title token topic total transaction type unique unit url usage variable version video volume web
  website week window word workflow workspace year
  average cosine difference divisor equation exponent fraction integer logarithm matrix power root sine sum tangent vector`;

/** By language, the beginnings of words; in scripts that join words or prefix them, any part of one. */
export const OTHER_LANGUAGES = {
  romance: `obt[eié] otten busca busque recherch cherch cerca ricerca pesquis consult crea crée cria elimin supprim exclu borra
    apaga cancell actualiz atualiz aggiorn modifi envia envía envoi invia list elenc calcul calcol gener génér gera conver
    recuper récupèr récupér mostra muestra affich verific vérifi analis analiz añad agreg adicion ajout aggiung ejecut execut
    exécut esegu guarda salva enregistr descarg télécharg escrib escrev écri scriv extra dato dado donnée dati archivo arquivo
    fichier usuari usuári utilisat utent inform mensa messag página pagin nombre número numér texto texte testo fecha detall
    detalh détail dettagl proyect projet progett ciudad cidade ville città document imag immagin cuenta conta compte precio
    preço prix prezz actual atual actuel attual específ spécif specific solicit demande richiest tarea tarefa tâche client`,
  germanic: `such ruft abruf erstell lösch entfern aktualis änder send zeig berechn erzeug liest schreib speicher prüf führt
    daten datei benutzer nutzer nachricht seite anfrage eintr aktuell stadt konto preis aufgabe verwijder zoek haalt maak
    bestand gegevens gebruik verzoek bericht hämta sök skapa radera uppdater skicka använd hent søk søg opprett opret slett`,
  slavic: `получ поиск ищет найти наход созда удал обнов измен отправ спис вычисл рассчит выполн провер добав сохран загруз
    показ данн файл пользоват информац сообщен страниц запрос текст проект задач документ город текущ указан заявк отрим пошук
    створ видал користувач pobier wyszuk szuka tworz usuw aktualiz wysył oblicz dane danych plik użytkown wiadomo zgłosze
    získ vyhled vytvo smaž odstra soubor uživatel`,
  others: `getir alır arama arar oluştur siler güncelle gönder hesapla göster döndür çevir dosya kullanıcı bilgi veri metin metni
    mesaj şehir proje kaldır kontrol lấy tìm tạo xóa xoá nhật gửi tính liệu tệp thông danh mendapat mengambil mencari membuat menghapus memperbarui
    mengirim menghitung menampilkan daftar pengguna berkas hakee poista tiedo käyttäj ανακτ αναζ δημιουργ διαγρ αρχεί δεδομ`,
};
export const JOINED_SCRIPTS = `获取 獲取 取得 查询 查詢 查找 查看 搜索 搜尋 检索 檢索 検索 创建 創建 建立 新建 作成 删除 刪除 削除 更新 修改 変更 编辑 发送 發送 送信 列出 列表 一覧
  计算 計算 生成 执行 執行 実行 运行 读取 讀取 写入 保存 添加 追加 新增 分析 转换 轉換 変換 上传 下载 设置 設定 打开 关闭 显示 表示 检查 確認 验证 提取 解析 管理
  监控 统计 指定 根据 数据 資料 データ 文件 檔案 ファイル 用户 ユーザ 信息 資訊 情報 消息 メッセージ 内容 页面 ページ 文档 文本 テキスト 名称 时间 日期 当前 現在
  项目 任务 状态 记录 移除 登录 命名 代码 脚本 仓库 详情 详细 图片 连接 参数 格式 请求 服务 地址 结果 入力 工单 订单
  조회 검색 생성 삭제 수정 가져 전송 목록 계산 실행 추가 저장 분석 변환 확인 제공 데이터 파일 사용자 정보 메시지 현재 문서 요청
  بحث جلب حصول إنشاء نشئ حذف تحديث رسل إرسال قائمة بيانات ملف مستخدم معلومات طلب دریافت جستجو ایجاد اطلاعات کاربر
  חיפוש מחפש יוצר מוחק מעדכן שולח רשימ נתונים קובץ משתמש מידע प्राप्त खोज बना हटा भेज सूची डेटा फ़ाइल जानकारी अनुरोध
  ค้นหา ดึง สร้าง ลบ แก้ไข ส่ง รายการ คำนวณ ข้อมูล ไฟล์ ผู้ใช้`;
